import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { postgresProgram, sql, startPostgres } from "../support/postgres.js";
import { cleanEnvironment, serverForFile, startServer } from "../support/server.js";
import { NOUGHTS_BIN, temporaryFolder } from "../support/system.js";
import { assertSiteIsWhole, fillSite } from "./sample-site.js";
import { newPath, refuse, succeed } from "./support.js";

const [original, postgres] = await Promise.all([serverForFile(), startPostgres()]);
after(() => postgres.stop());

const site = await fillSite(original);
const fromOriginal = ["--data-dir", original.dataDir];
const file = newPath("noughts.backup");
await succeed(["backup", file, ...fromOriginal]);
// This one is made now too, since the site's seek lapses in a minute.
const piped = execFileSync(NOUGHTS_BIN, ["backup", "-", ...fromOriginal], {
  env: cleanEnvironment(),
});

async function assertRestored(context, options) {
  const server = await startServer(options);
  context.after(() => server.stop());
  await assertSiteIsWhole(server, site);
}

test("a backup of a running server restores every game, account and rating", async (context) => {
  const dataDir = newPath();
  await succeed(["restore", file, "--data-dir", dataDir]);
  await assertRestored(context, { dataDir });
});

test("a pipe moves a site to an outside database whose owner is no superuser", async (context) => {
  const admin = await postgres.createDatabase();
  await sql(admin, "CREATE ROLE tenant LOGIN");
  await sql(admin, "CREATE DATABASE rented OWNER tenant");
  const database = admin.replace("noughts@", "tenant@").replace(/\w+$/, "rented");

  await succeed(["restore", "-", "--database", database], { input: piped });
  await assertRestored(context, { database });
});

test("a restore replaces a database that was migrated and holds no games", async (context) => {
  const database = await postgres.createDatabase();
  await succeed(["migrate", "--database", database]);
  await succeed(["restore", file, "--database", database]);
  await assertRestored(context, { database });
});

test("a restore refuses a database that holds games", async () => {
  const count = "SELECT count(*) FROM games";
  const before = await original.sql(count);
  await refuse(["restore", file, ...fromOriginal], 1, /already holds games; restore into a new/);
  assert.deepEqual(await original.sql(count), before);
});

test("a file that is cut short, or is no backup, changes nothing", async () => {
  const database = await postgres.createDatabase();
  await succeed(["migrate", "--database", database]);
  const players = await sql(database, "SELECT * FROM players ORDER BY id");

  const whole = fs.readFileSync(file);
  for (const input of ["", "DROP TABLE players;", whole.subarray(0, -40)]) {
    await refuse(["restore", "-", "--database", database], 1, /backup|changed nothing/, { input });
  }
  await refuse(["restore", newPath(), "--database", database], 1, /No such file/);
  assert.deepEqual(await sql(database, "SELECT * FROM players ORDER BY id"), players);
});

test("a newer backup, and a newer database, are refused by a restore", async () => {
  const newer = await postgres.createDatabase();
  await succeed(["migrate", "--database", newer]);
  await sql(newer, "INSERT INTO schema_versions (version) VALUES (999)");
  await refuse(["restore", file, "--database", newer], 1, /newer schema than the backup/);

  const newerFile = newPath();
  await succeed(["backup", newerFile, "--database", newer]);
  const empty = await postgres.createDatabase();
  await refuse(["restore", newerFile, "--database", empty], 1, /newer than this program/);
});

/** The backup, with the header that pg_dump 99 would give it. */
function backupOfVersion99() {
  const text = fs.readFileSync(file, "latin1");
  const [, before] = /^(PGDMP.*?\0\0\0\d\d\.\d.*?\0\0\0)\d\d\.\d/s.exec(text);
  return Buffer.from(`${before}99${text.slice(before.length + 2)}`, "latin1");
}

/** A folder whose pg_restore calls itself version 99, and adds a line to its script's preamble. */
function programsOfVersion99(line) {
  const folder = temporaryFolder();
  const script = `#!/bin/sh
    [ "$1" = --version ] && exec echo "pg_restore (PostgreSQL) 99.0"
    ${postgresProgram("pg_restore")} "$@" | sed '/^SET lock_timeout/a ${line}'`;
  fs.writeFileSync(join(folder, "pg_restore"), script, { mode: 0o755 });
  return folder;
}

test("a newer PostgreSQL's backup restores to a server that lacks its settings", async (context) => {
  const database = await postgres.createDatabase();
  const programs = programsOfVersion99("SET timeout_of_the_future = 0;");
  const args = ["restore", "-", "--database", database, "--postgres-bin", programs];
  await succeed(args, { input: backupOfVersion99() });
  await assertRestored(context, { database });
});

test("a newer PostgreSQL's backup that cannot be restored names both versions", async () => {
  const database = await postgres.createDatabase();
  const [{ major }] = await sql(
    database,
    "SELECT current_setting('server_version_num')::integer / 10000 AS major",
  );
  const args = ["restore", "-", "--database", database];
  const options = { input: backupOfVersion99() };
  const both = new RegExp(`PostgreSQL 99\\b.*\\b${major}\\b`);
  assert.match(await refuse(args, 1, both, options), /apt install postgresql-client-99/);

  const programs = programsOfVersion99("SELECT function_of_the_future();");
  const sentence = await refuse([...args, "--postgres-bin", programs], 1, both, options);
  assert.match(sentence, /changed nothing.*function_of_the_future/);
  assert.deepEqual(await sql(database, "SELECT FROM pg_tables WHERE schemaname = 'public'"), []);
});

test("only its owner can read a backup", () => {
  assert.equal(fs.statSync(file).mode & 0o077, 0);
});

test("a backup of the wrong place fails, and leaves the last one as it was", async () => {
  const before = fs.readFileSync(file);
  const mistyped = newPath();
  await refuse(["backup", file, "--data-dir", mistyped], 1, /no database yet/);
  await refuse(["backup", file, "--database", await postgres.createDatabase()], 1, /never used/);

  assert.equal(fs.existsSync(mistyped), false);
  assert.deepEqual(fs.readdirSync(dirname(file)), ["noughts.backup"]);
  assert.deepEqual(fs.readFileSync(file), before);
});

test("a backup that cannot be written says why", async () => {
  await refuse(["backup", "/dev/full", ...fromOriginal], 1, /No space left/);
  await refuse(["backup", "/nonexistent/file", ...fromOriginal], 1, /No such file/);
});

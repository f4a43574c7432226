import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { after, test } from "node:test";
import { sql, startPostgres } from "../support/postgres.js";
import { cleanEnvironment, startServer } from "../support/server.js";
import { NOUGHTS_BIN } from "../support/system.js";
import { assertSiteIsWhole, fillSite } from "./sample-site.js";
import { newPath, refuse, succeed } from "./support.js";

const [original, postgres] = await Promise.all([startServer(), startPostgres()]);
after(() => Promise.all([original.stop(), postgres.stop()]));

const site = await fillSite(original);
const fromOriginal = ["--data-dir", original.dataDir];
const file = newPath("noughts.backup");
await succeed(["backup", file, ...fromOriginal]);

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

  const input = execFileSync(NOUGHTS_BIN, ["backup", "-", ...fromOriginal], {
    env: cleanEnvironment(),
  });
  await succeed(["restore", "-", "--database", database], { input });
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

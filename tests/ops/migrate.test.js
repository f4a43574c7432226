import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { sql, startPostgres } from "../support/postgres.js";
import { ROOT } from "../support/system.js";
import { together } from "../support/wait.js";
import { readProjectFile, refuse, succeed } from "./support.js";

const postgres = await startPostgres();
after(() => postgres.stop());

const files = readdirSync(join(ROOT, "migrations")).sort();
const everyVersion = files.map((name) => ({ version: Number.parseInt(name, 10) }));
const versionsIn = (url) => sql(url, "SELECT version FROM schema_versions ORDER BY version");
const migrate = (url) => ["migrate", "--database", url];

test("processes that migrate at once apply each migration once", async () => {
  const url = await postgres.createDatabase();
  await together(4, () => succeed(migrate(url)));
  assert.deepEqual(await versionsIn(url), everyVersion);
});

test("an older database gets only what it lacks", async () => {
  const url = await postgres.createDatabase();
  await sql(url, readProjectFile(`migrations/${files[0]}`));
  await sql(url, "INSERT INTO schema_versions (version) VALUES (1)");
  assert.match(await succeed(migrate(url)), new RegExp(`version ${files.length}\\.`));
  assert.deepEqual(await versionsIn(url), everyVersion);
});

test("a database newer than the program is refused", async () => {
  const url = await postgres.createDatabase();
  await succeed(migrate(url));
  await sql(url, "INSERT INTO schema_versions (version) VALUES (999)");
  await refuse(["serve", "--port", "0", "--database", url], 1, /newer than this program.*upgrade/);
});

test("a migration that fails leaves nothing behind", async () => {
  const url = await postgres.createDatabase();
  await sql(url, "CREATE TABLE games (of_someone_else text)");
  await refuse(migrate(url), 1, /"games" already exists.*a database of its own/);
  const tables = await sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  assert.deepEqual(tables, [{ tablename: "games" }]);
});

test("a database that is not in UTF-8 is refused", async () => {
  const url = await postgres.createDatabase();
  await sql(url, "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
  await refuse(migrate(url.replace(/\w+$/, "latin")), 1, /LATIN1; make one in UTF-8/);
});

test("a user who may not make tables is told to own the database", async () => {
  const url = await postgres.createDatabase();
  await sql(url, "CREATE ROLE visitor LOGIN");
  await refuse(migrate(url.replace("noughts@", "visitor@")), 1, /the owner of the database/);
});

const at = `127.0.0.1:${postgres.port}`;
const WRONG_URLS = [
  ["a closed port", "postgresql://ada:hunter2@127.0.0.1:1/x", /Connection refused/],
  ["an unknown database", `postgresql://noughts:hunter2@${at}/x`, /"x" does not exist/],
  ["an unknown user", `postgresql://ada:hunter2@${at}/postgres`, /"ada" does not exist/],
  ["another scheme", `mysql://ada:hunter2@${at}/x`, /write it as postgresql:/],
  ["no scheme", `ada:hunter2@${at}/x`, /write it as postgresql:/],
  ["a bare % in the password", `postgresql://ada:hunter2%@${at}/x`, /%25/],
  ["a bare @ in the password", `postgresql://ada:a@hunter2@${at}/x`, /%40/],
  ["a bare / in the password", `postgresql://ada:hunter2/a@${at}/x`, /%2F/],
  ["a space in the password", "host=127.0.0.1 password=a hunter2", /cannot be read/],
];

for (const [what, url, sentence] of WRONG_URLS) {
  test(`a URL with ${what} is explained without its password`, async () => {
    assert.doesNotMatch(await refuse(migrate(url), 1, sentence), /hunter2/);
  });
}

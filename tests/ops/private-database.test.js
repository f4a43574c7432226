import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startGame } from "../support/games.js";
import { postgresProgram } from "../support/postgres.js";
import { cleanEnvironment, startServer } from "../support/server.js";
import { NOUGHTS_BIN, temporaryFolder } from "../support/system.js";
import { together, until } from "../support/wait.js";
import { newPath, refuse, succeed } from "./support.js";

const isRoot = process.getuid() === 0;
const NOBODY = { uid: 65534, gid: 65534 };

const server = await startServer();
after(() => server.stop());
const cluster = join(server.dataDir, "postgres/data");
const pidFile = join(cluster, "postmaster.pid");
const postmaster = () => Number.parseInt(fs.readFileSync(pidFile, "utf8"), 10);
const table = await startGame(server);
await table.play("b2 a1");

async function assertGameIsThere() {
  assert.deepEqual((await table.read()).moves, ["b2", "a1"]);
}

function clusterState() {
  const options = { encoding: "utf8", env: { LC_ALL: "C" } };
  return /cluster state: +(.+)/.exec(
    execFileSync(postgresProgram("pg_controldata"), [cluster], options),
  )[1];
}

test("it has no TCP port, and flushes each commit", async () => {
  assert.deepEqual(await server.sql("SHOW listen_addresses"), [{ listen_addresses: "" }]);
  assert.deepEqual(await server.sql("SHOW fsync"), [{ fsync: "on" }]);
});

test("no other user can reach its socket", () => {
  const folder = join(server.dataDir, "postgres");
  fs.chmodSync(server.dataDir, 0o755);
  assert.ok(fs.statSync(join(folder, ".s.PGSQL.5432")).isSocket());
  assert.equal(fs.statSync(folder).mode & 0o077, 0);
});

test("a second server on the folder is refused, and the first goes on", async () => {
  const args = ["serve", "--port", "0", "--data-dir", server.dataDir];
  await refuse(args, 1, /Another server is using this data folder; stop it/);
  await assertGameIsThere();
});

test("another command uses the server's database, and leaves it running", async () => {
  const before = postmaster();
  await succeed(["migrate", "--data-dir", server.dataDir]);
  assert.equal(postmaster(), before);
  await assertGameIsThere();
});

test("Ctrl-C reaches only the server, which then stops the database cleanly", async () => {
  const groupOf = (pid) => fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(" ")[4];
  assert.notEqual(groupOf(postmaster()), groupOf(server.pid));
  await server.stop("SIGINT");
  assert.equal(clusterState(), "shut down");
  await server.start();
});

test("after kill -9 the database stops by itself", async () => {
  await server.kill();
  await until(() => !fs.existsSync(pidFile), "PostgreSQL to stop");
  assert.equal(clusterState(), "shut down");
  await server.start();
});

test("a start straight after kill -9 has every game", async () => {
  await server.kill();
  await server.start();
  await assertGameIsThere();
});

test("a start after a power cut has every game, though the old process id is reused", async () => {
  const lines = fs.readFileSync(pidFile, "utf8").split("\n");
  process.kill(server.pid, "SIGSTOP");
  process.kill(postmaster(), "SIGKILL");
  await server.kill();
  fs.writeFileSync(pidFile, [process.pid, ...lines.slice(1)].join("\n"));
  await server.start();
  await assertGameIsThere();
});

test("a folder of another major version names the version to install", async () => {
  await server.stop();
  const versionFile = join(cluster, "PG_VERSION");
  const version = fs.readFileSync(versionFile);
  fs.writeFileSync(versionFile, "99\n");
  await refuse(["migrate", "--data-dir", server.dataDir], 1, /apt install postgresql-99/);
  fs.writeFileSync(versionFile, version);
  await server.start();
});

test("a database that will not start says why", async () => {
  await server.stop();
  const settings = join(cluster, "postgresql.auto.conf");
  fs.writeFileSync(settings, "work_mem = plenty\n");
  await refuse(["migrate", "--data-dir", server.dataDir], 1, /contains errors.*postgres\/log/);
  fs.writeFileSync(settings, "");
  await server.start();
});

test("the folder may be private, long and oddly named, under any locale", async () => {
  const home = temporaryFolder();
  fs.chmodSync(home, 0o700);
  const dataHome = join(home, `it's "a, b" $x é`, "long".repeat(40));
  const env = {
    ...{ XDG_DATA_HOME: dataHome, LC_ALL: "tlh_XX.ISO-8859-1" },
    ...{ PGPORT: "1", PGHOSTADDR: "127.0.0.1", PGDATA: "/nonexistent", PGUSER: "ada" },
  };
  await succeed(["migrate"], { env, cwd: home });
  await succeed(["backup", join(home, "backup")], { env, cwd: home });
  assert.ok(fs.existsSync(join(dataHome, "noughts/postgres/data/PG_VERSION")));
});

test("PG* variables that are meant for another database change nothing", async () => {
  const env = {
    ...{ PGSERVICE: "missing", PGSERVICEFILE: "/nonexistent", PGTARGETSESSIONATTRS: "standby" },
    ...{ PGOPTIONS: "-c default_transaction_read_only=on", PGREQUIREPEER: "nobody-at-all" },
    ...{ PGSSLMODE: "nonsense", PGCHANNELBINDING: "require", PGTZ: "Nowhere/Land" },
  };
  await server.stop();
  await succeed(["migrate", "--data-dir", server.dataDir], { env });
  await server.start();
  await succeed(["backup", newPath(), "--data-dir", server.dataDir], { env });
});

test("commands that meet an interrupted first start, all at once, make one database", async () => {
  const dataDir = newPath();
  fs.mkdirSync(join(dataDir, "postgres/data.new"), { recursive: true });
  fs.writeFileSync(join(dataDir, "postgres/data.new/PG_VERSION"), "1");
  await together(3, () => succeed(["migrate", "--data-dir", dataDir]));
  assert.deepEqual(fs.readdirSync(join(dataDir, "postgres")).sort(), ["data", "log"]);
});

test("it works for a plain user, in the home folder", () => {
  const home = temporaryFolder();
  const program = join(home, "noughts");
  fs.copyFileSync(NOUGHTS_BIN, program);
  if (isRoot) fs.chownSync(home, NOBODY.uid, NOBODY.gid);

  const env = cleanEnvironment({ HOME: home, XDG_DATA_HOME: "" });
  const options = { env, cwd: home, encoding: "utf8", ...(isRoot && NOBODY) };
  const { status, stderr } = spawnSync(program, ["migrate"], options);
  assert.equal(status, 0, stderr);
  const made = fs.statSync(join(home, ".local/share/noughts/postgres/data"));
  assert.equal(made.uid, fs.statSync(home).uid);
});

test("a missing PostgreSQL says what to install", async () => {
  const args = ["serve", "--port", "0", "--data-dir", newPath()];
  await refuse([...args, "--postgres-bin", temporaryFolder()], 1, /apt install postgresql\)/);
});

test("a data folder that cannot be made is named", async () => {
  await refuse(["migrate", "--data-dir", "/dev/null/data"], 1, /Not a directory.*\/dev\/null/);
});

// SQL for tests, and a PostgreSQL cluster of a test's own, to share between servers or to crash.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { appendFile, mkdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { atExit, findProgram, NOUGHTS_BIN, reservePort, temporaryFolder } from "./system.js";
import { until, within } from "./wait.js";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** The path of one of PostgreSQL's programs, from its newest version. */
export function postgresProgram(name) {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = versions.sort((a, b) => b - a).map((v) => join(DEBIAN_VERSIONS, v, "bin"));
  return findProgram(name, folders);
}

/** An open `pg` client, for a test that holds a transaction. The caller ends it. */
export async function connect(url) {
  const client = new pg.Client(url);
  // A test that crashes the database breaks this connection on purpose; queries still reject.
  client.on("error", () => {});
  await client.connect();
  return client;
}

/** Runs one statement on a connection of its own, and returns the rows. */
export async function sql(url, text, values = []) {
  const client = await connect(url);
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** PostgreSQL refuses to run as root. */
export function clusterOwner() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

class Cluster {
  #databases = 0;
  #postmaster;

  constructor(folder, port, owner) {
    Object.assign(this, { folder, port, owner });
  }

  #url(database) {
    return `postgresql://noughts@127.0.0.1:${this.port}/${database}`;
  }

  /** Makes an empty database, and returns its URL. */
  async createDatabase() {
    const name = `test_${++this.#databases}`;
    await sql(this.#url("postgres"), `CREATE DATABASE ${name}`);
    return this.#url(name);
  }

  /** Starts it, or starts it again on the same port, and waits until it answers. */
  async start() {
    const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories="];
    settings.push("max_connections=250"); // some files run ten servers side by side
    const args = ["-D", this.folder, "-p", this.port, ...settings.flatMap((s) => ["-c", s])];
    const options = { ...this.owner, cwd: this.folder, stdio: "ignore" };
    const postmaster = spawn(postgresProgram("postgres"), args, options);
    const forget = atExit(() => postmaster.kill("SIGQUIT"));
    postmaster.once("exit", forget);
    this.#postmaster = postmaster;
    const answers = () => sql(this.#url("postgres"), "SELECT 1").catch(() => null);
    await until(answers, "PostgreSQL to start");
  }

  /** Makes and starts a synchronous standby of this cluster. The caller stops it. */
  async startStandby() {
    const [cwd, url] = [temporaryFolder(), this.#url("postgres")];
    if (this.owner.uid) chownSync(cwd, this.owner.uid, this.owner.gid);
    const args = ["-D", "data", "-d", url, "--write-recovery-conf", "-c", "fast", "--no-sync"];
    await promisify(execFile)(postgresProgram("pg_basebackup"), args, { ...this.owner, cwd });
    const standby = new Cluster(join(cwd, "data"), await reservePort(), this.owner);
    await standby.start();

    await sql(url, "ALTER SYSTEM SET synchronous_standby_names = '*'");
    await sql(url, "SELECT pg_reload_conf()");
    const inStep = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'";
    await until(async () => (await sql(url, inStep)).length > 0, "the standby to be in step");
    return standby;
  }

  /** Ends every process with no checkpoint, so that the next start must recover from the log. */
  crash() {
    return this.#signal("SIGQUIT");
  }

  stop() {
    return this.#signal("SIGINT");
  }

  async #signal(signal) {
    const postmaster = this.#postmaster;
    if (postmaster.kill(signal)) await within(once(postmaster, "exit"), "PostgreSQL to stop");
  }
}

const run = promisify(execFile);

/** Runs initdb once for a build, since copying its result is several times quicker. */
async function blankCluster() {
  const initdb = postgresProgram("initdb");
  const version = (await run(initdb, ["--version"])).stdout.match(/\d[\w.]*/)[0];
  const kept = join(dirname(NOUGHTS_BIN), `blank-cluster-${version}`);
  if (existsSync(kept)) return kept;

  const folder = temporaryFolder();
  const owner = clusterOwner();
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  const args = ["-D", folder, "-U", "noughts", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"];
  await run(initdb, args, { ...owner, cwd: folder });

  // Another test file may be doing the same. Whichever renames its copy first wins.
  const draft = `${kept}.${basename(folder)}`;
  await run("cp", ["-a", folder, draft]);
  await rename(draft, kept).catch(() => rm(draft, { recursive: true }));
  return kept;
}

/** Makes `folder` a cluster that has never been started. */
export async function copyBlankCluster(folder) {
  await mkdir(folder, { recursive: true });
  await run("cp", ["-a", `${await blankCluster()}/.`, folder]);
  // Tests end processes, never the kernel, so none needs a flush, which a busy disk makes slow.
  await appendFile(join(folder, "postgresql.auto.conf"), "fsync = off\n");
}

/** Makes and starts a cluster on a loopback port. The caller stops it. */
export async function startPostgres() {
  const folder = temporaryFolder();
  await copyBlankCluster(folder);
  const cluster = new Cluster(folder, await reservePort(), clusterOwner());
  await cluster.start();
  return cluster;
}

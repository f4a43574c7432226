// The servers that the load benchmark compares. PostgreSQL runs with fsync on for all of them.
import assert from "node:assert/strict";
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgresProgram, sql } from "../../support/postgres.js";
import { startServer } from "../../support/server.js";
import { atExit, ROOT, temporaryFolder } from "../../support/system.js";

const PEER_PACKAGES = ["boardgame.io@0.50.2", "bgio-postgres@1.0.16"];
const PEER_FOLDER = join(ROOT, "build-peer");

/** It logs to a file, as in production. Read through a pipe, the log would keep Node busy. */
export async function startNoughts(options) {
  const log = join(temporaryFolder(), "log");
  const server = await startServer({
    ...options,
    launcher: ["sh", "-c", 'exec "$@" 2>>"$0"', log],
  });
  for (const setting of ["fsync", "synchronous_commit"]) {
    assert.deepEqual(await server.sql(`SHOW ${setting}`), [{ [setting]: "on" }]);
  }
  return server;
}

/**
 * Calls `use` with a site of `count` more servers on the database of `host`, which is the site's
 * bystander: it gets no client.
 */
export async function withServers(host, count, use) {
  const servers = [];
  while (servers.length < count) servers.push(await startNoughts({ database: host.database }));
  try {
    return await use({
      ports: servers.map(({ port }) => port),
      pids: servers.map(({ pid }) => pid),
      postgresPid: host.postgresPid,
      bystanderPid: host.pid,
    });
  } finally {
    for (const server of servers) await server.stop();
  }
}

function installPeer() {
  if (existsSync(join(PEER_FOLDER, "node_modules/bgio-postgres"))) return;
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", "--prefix", PEER_FOLDER, ...quietly, ...PEER_PACKAGES]);
}

/** A new database beside Noughts's own. */
async function createDatabase(noughts, name) {
  await noughts.sql(`DROP DATABASE IF EXISTS ${name}`);
  await noughts.sql(`CREATE DATABASE ${name}`);
  const url = new URL(noughts.database);
  url.pathname = name;
  const options = { host: decodeURIComponent(url.host), username: url.username, database: name };
  return { url: url.href, options };
}

/** Calls `use` with boardgame.io, on the PostgreSQL of `noughts` or, if that is null, on none. */
async function withPeer(noughts, use) {
  const database = noughts && (await createDatabase(noughts, "peer"));
  const args = [PEER_FOLDER, ...(database ? [JSON.stringify(database.options)] : [])];
  const child = fork(new URL("peer-server.js", import.meta.url), args, {
    env: { NODE_ENV: "production" },
  });
  const exited = once(child, "exit").then(atExit(() => child.kill("SIGKILL")));
  try {
    const [listening] = await Promise.race([once(child, "message"), exited.then(() => [])]);
    assert.equal(listening?.address, "127.0.0.1", "boardgame.io must listen on loopback");
    return await use({ port: listening.port, pid: child.pid, postgresPid: noughts?.postgresPid });
  } finally {
    child.kill("SIGKILL");
    await exited;
  }
}

/** Calls `use` with the peers by name: one with no database, and one on that of `noughts`, if any. */
export function withPeers(noughts, use) {
  installPeer();
  return withPeer(null, (alone) => {
    const peers = { "boardgame.io, no database": alone };
    if (!noughts) return use(peers);
    return withPeer(noughts, (stored) => use({ "boardgame.io on PostgreSQL": stored, ...peers }));
  });
}

/** The rows a second that PostgreSQL alone locks and updates, 50 to a transaction. */
export async function postgresLimit(noughts, seconds) {
  const { url } = await createDatabase(noughts, "pgbench");
  await sql(
    url,
    `CREATE TABLE games (id integer PRIMARY KEY, version integer, moves smallint[])
       WITH (fillfactor = 70);
     INSERT INTO games SELECT id, 0, '{}' FROM generate_series(1, 5000) AS id;
     ANALYZE games`,
  );
  const script = join(temporaryFolder(), "batch.sql");
  const rows = "WHERE id BETWEEN :first AND :first + 49";
  writeFileSync(
    script,
    `\\set first random(1, 4951)
     BEGIN;
     SELECT * FROM games ${rows} FOR UPDATE;
     UPDATE games SET version = version + 1, moves = '{4, 0, 8, 6, 3}' ${rows};
     COMMIT;`,
  );
  const args = ["--no-vacuum", "--protocol=prepared", "-T", Math.ceil(seconds), "-f", script, url];
  const report = execFileSync(postgresProgram("pgbench"), args, { encoding: "utf8" });
  return 50 * Number(/^tps = ([\d.]+)/m.exec(report)[1]);
}

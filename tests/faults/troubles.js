// A site of two servers, and everything that can go wrong with it.

import { setMaxListeners } from "node:events";
import { connect, sql, startPostgres } from "../support/postgres.js";
import { rawExchange, requestHead } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { together, until } from "../support/wait.js";
import { moveToSmallDisk, noSmallDisk } from "./disk.js";
import { startDatabaseProxy } from "./proxy.js";
import { setDatabaseClock } from "./time.js";

const DAY_MS = 86_400_000;
const PATIENCE_MS = 90_000;

/** Another trouble may be under way, so a step that fails is tried again until that has passed. */
const insist = (what, step) => until(() => step().catch(() => null), what, PATIENCE_MS);

export async function startTroubledSite(diskMegabytes) {
  const primary = await startPostgres();
  const database = await primary.createDatabase();
  await sql(database, "ALTER SYSTEM SET wal_keep_size = '256MB'");
  const standby = await primary.startStandby();
  const disk = noSmallDisk ? null : await moveToSmallDisk(primary, diskMegabytes);
  const proxies = await together(2, () => startDatabaseProxy(database));
  const servers = await together(2, (index) => startServer({ database: proxies[index].url }));

  const stop = () =>
    together(2, (index) => servers[index].stop()).finally(() =>
      Promise.all([primary, standby, ...proxies].map((part) => part.stop())),
    );
  return { primary, standby, database, disk, proxies, servers, stop };
}

async function endServers(servers, ending) {
  await Promise.all(servers.map((server) => server[ending]()));
  return () => Promise.all(servers.map((server) => insist("a start", () => server.start())));
}

async function hold(database, statement) {
  const holder = await insist("a lock", async () => {
    const client = await connect(database);
    await client
      .query(`BEGIN; ${statement}`)
      .catch((error) => client.end().then(() => Promise.reject(error)));
    return client;
  });
  return () => holder.end();
}

/**
 * Each `begin` takes the site, the number of a server and a picker, and returns a function that
 * puts things right. Two troubles may overlap unless they are `of` the same part.
 */
export const TROUBLES = [
  ...["stop", "kill"].flatMap((ending) => [
    {
      name: `${ending} one server`,
      of: "servers",
      begin: ({ servers }, one) => endServers([servers[one]], ending),
    },
    {
      name: `${ending} both servers`,
      of: "servers",
      begin: ({ servers }) => endServers(servers, ending),
    },
  ]),
  {
    name: "freeze a server",
    of: "servers",
    begin({ servers }, one) {
      process.kill(servers[one].pid, "SIGSTOP");
      return () => process.kill(servers[one].pid, "SIGCONT");
    },
  },
  {
    name: "leave a log unread",
    of: "servers",
    async begin({ servers }, one) {
      const resume = servers[one].pauseLog();
      const line = (headers) => requestHead("HEAD", `/api/${"x".repeat(200)}`, headers);
      await rawExchange(servers[one], line().repeat(2000) + line({ Connection: "close" }));
      return resume;
    },
  },
  {
    name: "crowd the bots and the analysis",
    of: "servers",
    begin({ servers }, one) {
      const leaving = new AbortController();
      setMaxListeners(0, leaving.signal);
      const send = (...request) => servers[one].api.send(...request, leaving);
      const crowd = Promise.allSettled([
        ...Array.from({ length: 3 }, () => send("GET", "/api/analysis?ms=5000", undefined)),
        ...Array.from({ length: 40 }, () =>
          send("POST", "/api/games", { opponent: "bot", level: 6, mark: "o" }),
        ),
      ]);
      return () => leaving.abort() ?? crowd;
    },
  },
  {
    name: "crash PostgreSQL",
    of: "primary",
    begin: ({ primary }) => primary.crash().then(() => () => primary.start()),
  },
  {
    name: "fill the disk",
    of: "primary",
    async begin({ disk }) {
      await disk?.fill();
      return () => disk?.free();
    },
  },
  {
    name: "take the standby away",
    of: "standby",
    begin: ({ standby }) => standby.crash().then(() => () => standby.start()),
  },
  {
    name: "cut a server's connections",
    of: "network",
    begin({ proxies }, one) {
      proxies[one].cut();
      return () => proxies[one].cut();
    },
  },
  {
    name: "silence a server's connections",
    of: "network",
    begin({ proxies }, one) {
      proxies[one].hang();
      return () => proxies[one].recover();
    },
  },
  {
    name: "move the database's clock",
    of: "clock",
    async begin({ database }, _, pick) {
      const set = (offsetMs) => insist("a new time", () => setDatabaseClock(database, offsetMs));
      await set(pick([-DAY_MS / 24, DAY_MS / 24, 400 * DAY_MS]));
      return () => set(0);
    },
  },
  {
    name: "hold rows or a table",
    of: "locks",
    begin: ({ database }, _, pick) =>
      hold(
        database,
        pick([
          "LOCK TABLE games",
          "SELECT FROM games WHERE status = 'playing' AND per_move_s > 0 FOR UPDATE SKIP LOCKED",
          "SELECT FROM players WHERE NOT guest FOR NO KEY UPDATE SKIP LOCKED",
        ]),
      ),
  },
];

// An outside PostgreSQL that is set up in a way that Noughts cannot use: it must say so.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startGame } from "../support/games.js";
import { sql, startPostgres } from "../support/postgres.js";
import { startServer } from "../support/server.js";
import { atExit, findProgram, reservePort, temporaryFolder } from "../support/system.js";
import { together, until } from "../support/wait.js";
import { refuse, succeed } from "./support.js";

const postgres = await startPostgres();
after(() => postgres.stop());

const serve = (url) => ["serve", "--port", "0", "--database", url];

/** Starts PgBouncer in front of a new database, and returns the URL that leads through it. */
async function startPooler(context, settings) {
  const direct = await postgres.createDatabase();
  const port = await reservePort();
  const file = join(temporaryFolder(), "pgbouncer.ini");
  const lines = [
    ...["[databases]", `* = host=127.0.0.1 port=${postgres.port} user=noughts`, "[pgbouncer]"],
    ...["listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir =", "auth_type = any"],
  ];
  writeFileSync(file, [...lines, ...settings].join("\n"));
  const pooler = spawn(findProgram("pgbouncer"), [file], { ...postgres.owner, stdio: "ignore" });
  const stop = () => pooler.kill("SIGKILL");
  pooler.once("exit", atExit(stop));
  context.after(() => stop() && once(pooler, "exit"));

  const url = direct.replace(`:${postgres.port}/`, `:${port}/`);
  await until(() => sql(url, "SELECT 1").catch(() => null), "PgBouncer to start");
  return url;
}

const SHARING_POOLERS = [
  ["pool_mode = transaction"],
  ["pool_mode = transaction", "server_round_robin = 1"],
  ["pool_mode = transaction", "default_pool_size = 1"],
  ["pool_mode = statement"],
];

for (const settings of SHARING_POOLERS) {
  test(`PgBouncer with ${settings.join(", ")} is refused at the start`, async (context) => {
    const url = await startPooler(context, settings);
    await together(4, () => sql(url, "SELECT pg_sleep(0.02)"));
    await refuse(serve(url), 1, /transaction or statement mode.*pool_mode = session/);
  });
}

test("a game can be played through PgBouncer in session mode", async (context) => {
  const server = await startServer({
    database: await startPooler(context, ["pool_mode = session"]),
  });
  try {
    const table = await startGame(server);
    await table.play("b2 a1");
    assert.deepEqual((await table.read()).moves, ["b2", "a1"]);
  } finally {
    await server.stop();
  }
});

/** A database of its own for a user who is no superuser. */
async function rent(name) {
  const admin = await postgres.createDatabase();
  await sql(admin, `CREATE ROLE ${name} LOGIN`);
  await sql(admin, `CREATE DATABASE ${name} OWNER ${name}`);
  return { admin, url: admin.replace("noughts@", `${name}@`).replace(/\w+$/, name) };
}

for (const kind of ["ROLE", "DATABASE"]) {
  test(`a ${kind.toLowerCase()} with too low a connection limit cannot serve`, async () => {
    const name = `limited_${kind.toLowerCase()}`;
    const { admin, url } = await rent(name);
    await sql(admin, `ALTER ${kind} ${name} CONNECTION LIMIT 5`);
    const sentence = await refuse(
      serve(url),
      1,
      new RegExp(`limit of 5, and each server needs \\d+.*ALTER ${kind}`),
    );
    await succeed(["migrate", "--database", url]);

    await sql(admin, `ALTER ${kind} ${name} ${/CONNECTION LIMIT \d+/.exec(sentence)}`);
    const server = await startServer({ database: url });
    const signIn = () => server.api.send("POST", "/api/sessions", { name: "a", password: "b" });
    try {
      for (const { status } of await together(2, signIn)) assert.equal(status, 401);
      await together(16, async () => (await startGame(server)).read());
    } finally {
      await server.stop();
    }
    assert.doesNotMatch(server.log, /cannot connect/);
  });
}

test("a connection that is refused later is logged, with each host's reason", async (context) => {
  const { admin, url } = await rent("squeezed");
  const closed = await reservePort();
  const server = await startServer({ database: url.replace("@", `@127.0.0.1:${closed},`) });
  context.after(() => server.stop());
  await sql(admin, "ALTER ROLE squeezed CONNECTION LIMIT 1");
  await sql(admin, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = $1", [
    "squeezed",
  ]);
  await server.logLine(/cannot connect.*Connection refused; .*too many connections for role/);
});

test("a URL of several hosts gives each host's failure", async () => {
  const closed = await reservePort();
  const url = `postgresql://ada@127.0.0.1:${closed},127.0.0.1:${postgres.port}/postgres`;
  const each = `port ${closed} failed: Connection refused; .*${postgres.port}.*"ada" does not exist`;
  await refuse(serve(url), 1, new RegExp(each));
});

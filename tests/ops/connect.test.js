// noughts connect, between a real site and real engine processes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Table } from "../support/games.js";
import { cleanEnvironment, runNoughts, serverForFile } from "../support/server.js";
import { atExit, NOUGHTS_BIN, ROOT, reservePort } from "../support/system.js";
import { openContest } from "../support/tournaments.js";
import { together, until, within } from "../support/wait.js";
import { newPath, refuse } from "./support.js";

const server = await serverForFile();
const ownEngine = (mode) => [NOUGHTS_BIN, "engine", mode, "--nodes", "200", "--seed", "1"];

function scriptedEngine(fault = "none") {
  const log = newPath("log");
  const command = [process.execPath, join(ROOT, "tests/ops/scripted-engine.js"), log, fault];
  return { command, heard: () => readFileSync(log, "utf8") };
}

/** Connects an engine under a new account, until the test ends. It must then stop cleanly. */
async function connect(context, mode, command = ownEngine(mode), flags = [], account = null) {
  const client = account ?? (await server.api.newPlayer({ bot: true }));
  const args = ["connect", "--site", server.url, "--ms", "50", ...flags, mode, "--", ...command];
  const env = cleanEnvironment({ NOUGHTS_TOKEN: client.token });
  const child = spawn(NOUGHTS_BIN, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  const forget = atExit(() => child.kill("SIGKILL"));
  const closed = once(child, "close").finally(forget);
  const bot = {
    client,
    log: "",
    logs: (pattern) => until(() => pattern.test(bot.log), `${pattern} in the bot's log`),
    engines: () =>
      readdirSync(`/proc/${child.pid}/task`).flatMap((task) =>
        readFileSync(`/proc/${child.pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean),
      ),
    ended: async () => assert.equal((await within(closed, "the bot to end"))[0], 0, bot.log),
    stop: () => child.kill("SIGTERM") && bot.ended(),
  };
  child.stderr.setEncoding("utf8").on("data", (text) => {
    bot.log += text;
  });
  context.after(bot.stop);
  await bot.logs(/playing \S+ as /);
  return bot;
}

/** A new player challenges the bot, and holds X unless `fields` has another `mark`. */
async function challenge(bot, fields) {
  const person = await server.api.newPlayer();
  const game = await person.post("/api/games", { invitee: bot.client.player.name, ...fields });
  return Object.assign(new Table(game, person, person), { person });
}

const sideOf = ({ game, person }) => (game.players.x?.id === person.player.id ? "x" : "o");
const isOver = ({ status }) => status === "finished" || status === "aborted";
const awaitTurn = (table) => table.until((game) => game.turn === sideOf(table) || isOver(game));

/** The person plays the last legal cell, `count` times or to the end, and waits for the reply. */
async function playOn(table, count = Infinity) {
  for (let left = count; !isOver(await awaitTurn(table)) && left > 0; left--) {
    await table.act("x", "moves", { move: table.game.legal.at(-1) });
  }
  return table.game;
}

for (const mode of ["ultimate-most", "gravity", "grid-7x5-4"]) {
  test(`it accepts challenges in ${mode}, and plays several at once on either side`, async (context) => {
    const bot = await connect(context, mode);
    const tables = await together(3, (i) => challenge(bot, { mode, mark: i % 2 ? "o" : "x" }));
    for (const table of tables) await playOn(table, 1);
    for (const game of await Promise.all(tables.map((table) => playOn(table)))) {
      assert.match(game.result.reason, /line|no_moves|most_boards/);
    }
    assert.doesNotMatch(bot.log, /warning/);
  });
}

test("another mode is declined, a full bot makes one wait, and offers are answered", async (context) => {
  const bot = await connect(context, "classic", undefined, ["--games", "1"]);
  const first = await challenge(bot, { mode: "classic" });
  await playOn(first, 1);
  const second = await challenge(bot, { mode: "classic" });
  const other = await challenge(bot, { mode: "qubic" });
  assert.equal((await other.until(isOver)).aborted.reason, "declined");
  assert.equal((await second.read()).status, "waiting");

  await first.act("x", "takeback");
  assert.equal((await first.until(({ offers }) => !offers.takeback)).ply, 2);
  await first.act("x", "resign");
  await playOn(second);
  await second.act("x", "rematch");
  await second.until(({ rematch }) => rematch);
});

test("the engine is told the rule and less time than is left, and not the token", async (context) => {
  const engine = scriptedEngine();
  const bot = await connect(context, "renju", engine.command, ["--ms", "999999"]);
  const { moves } = await playOn(
    await challenge(bot, { mode: "renju", clock: { initial: 100 } }),
    2,
  );
  assert.deepEqual([moves[1], moves[3]], ["a15", "b15"]);
  const told = (key) => Number([...engine.heard().matchAll(`INFO ${key} (\\d+)`)].at(-1)[1]);
  assert.deepEqual([told("rule"), told("timeout_match")], [4, 100_000]);
  assert.ok(told("time_left") < 100_000 && told("timeout_turn") <= told("time_left") / 20);
  assert.match(engine.heard(), /^token undefined$/m);

  await playOn(await challenge(bot, { mode: "renju", clock: { per_move: 60 } }), 1);
  assert.ok(told("timeout_turn") > 20_000 && told("timeout_turn") < 40_000);
});

for (const [fault, cause] of [
  ["crash", /It has exited/],
  ["illegal", /not legal: .*already taken/],
  ["hang", /no answer in time/],
]) {
  test(`a new engine takes over the game after the fault "${fault}"`, async (context) => {
    const engine = scriptedEngine(fault);
    const bot = await connect(context, "gomoku", engine.command);
    // An engine that hangs is given a third of the time, so only that game's clock is short.
    const clock = { per_move: fault === "hang" ? 9 : 600 };
    const table = await challenge(bot, { mode: "gomoku", clock });
    assert.equal((await playOn(table, 2)).ply, 4);
    await bot.logs(cause);
    assert.match(engine.heard(), /^BOARD\n14,0,2\n0,0,1\n13,0,2\nDONE$/m);
  });
}

test("an engine that keeps failing gives the game up", async (context) => {
  const bot = await connect(context, "gomoku", scriptedEngine("always").command);
  assert.equal((await playOn(await challenge(bot, { mode: "gomoku" }))).status, "aborted");
  await bot.logs(/giving up/);
});

test("a game goes on after the site, a CodinGame engine and the bot are each restarted", async (context) => {
  const bot = await connect(context, "ultimate");
  const table = await challenge(bot, { mode: "ultimate", clock: { initial: 600 } });
  await playOn(table, 2);
  await server.stop();
  await bot.logs(/waiting for the site/);
  await server.start();
  assert.equal((await playOn(table, 1)).ply, 6);

  process.kill(Number(bot.engines()[0]), "SIGKILL");
  assert.equal((await playOn(table, 1)).ply, 8);
  await bot.logs(/restarting the engine/);

  const [engine] = bot.engines();
  await bot.stop();
  assert.throws(() => process.kill(Number(engine), 0), /ESRCH/);
  await connect(context, "ultimate", undefined, [], bot.client);
  assert.equal((await playOn(table, 1)).ply, 10);
});

test("Swap2 is played from both seats, by an engine that knows it and one that does not", async (context) => {
  const fields = { mode: "standard", opening: "swap2" };
  for (const command of [ownEngine("gomoku"), scriptedEngine().command]) {
    const bot = await connect(context, "standard", command);
    const opened = await challenge(bot, { ...fields, mark: "o" });
    assert.equal((await awaitTurn(opened)).ply, 3);
    await opened.act("x", "choice", { choice: "more" });
    await playOn(opened, 2);
    assert.deepEqual([opened.game.choices, opened.game.status], [[], "playing"]);

    // X's marks are strong and O's is in a corner, so whoever can judge takes X.
    const chosen = await challenge(bot, fields);
    await awaitTurn(chosen);
    await chosen.play("h8 a1 i8");
    await awaitTurn(chosen);
    assert.equal(sideOf(chosen), command[0] === NOUGHTS_BIN ? "o" : "x");
    assert.equal((await playOn(chosen, 1)).status, "playing");
  }
});

test("two bots that seek find each other, and one that stops leaves no seek", async (context) => {
  const flags = ["--seek", "--clock", "77+1", "--games", "1"];
  const seeks = async () => (await server.api.get("/api/lobby")).games;
  const first = await connect(context, "misere", undefined, flags);
  const [seek] = await until(async () => (await seeks()).length === 1 && seeks(), "a seek");
  assert.deepEqual([seek.clock.initial, seek.clock.increment], [77, 1]);
  const second = await connect(context, "misere", undefined, flags);
  await first.logs(/(?:: (won|lost|drawn) .*){2}/s);
  await Promise.all([first.stop(), second.stop()]);
  assert.deepEqual(await seeks(), []);
});

test("it enters a tournament that allows bots, plays it out, and exits", async (context) => {
  const closed = await openContest(server);
  const { token } = await server.api.newPlayer({ bot: true });
  const enter = (id, mode) => [
    ...["connect", "--site", server.url, "--token", token, "--tournament", id, mode, "--"],
    ...ownEngine(mode),
  ];
  assert.match((await runNoughts(enter(closed.id, "classic"))).stderr, /cannot be entered.*bots/);
  assert.match((await runNoughts(enter(closed.id, "qubic"))).stderr, /Its mode is classic/);

  const contest = await openContest(server, { system: "round_robin", bots: true });
  const bots = await together(2, (i) =>
    connect(context, "classic", undefined, ["--tournament", contest.state[i ? "url" : "code"]]),
  );
  await contest.until(({ standings }) => standings.length === 2);
  await contest.order("start");
  const { standings } = await contest.until(({ status }) => status === "finished");
  assert.deepEqual(
    standings.map(({ games }) => games),
    [1, 1],
  );
  for (const bot of bots) await bot.ended();
  assert.match(bots[0].log, /the tournament is over: place [12] of 2/);
});

test("what is wrong at the start is named", async () => {
  const { token } = await server.api.newPlayer({ bot: true });
  const run = (flags, command = ownEngine("classic")) => [
    ...["connect", "--site", server.url, "--token", token, ...flags, "classic", "--", ...command],
  ];
  await refuse(run(["--token", "wrong"]), 1, /does not know the token/);
  await refuse(run(["--site", `http://127.0.0.1:${await reservePort()}`]), 1, /check --site/);
  await refuse(run(["--site", "play.example.org"]), 2, /https:/);
  await refuse(run(["--seek", "--clock", "3 minutes"]), 2, /180\+2/);
  await refuse(run([], ["true"]), 1, /trial move in the gomocup protocol. It has exited/);
  await refuse(run([], ["sh", "-c", "echo ERROR size; cat"]), 1, /It answered "ERROR size"/);
});

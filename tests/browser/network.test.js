// The game page on a bad network, and its clocks.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startDatabaseProxy } from "../faults/proxy.js";
import { startGame, X_WINS } from "../support/games.js";
import { startPostgres } from "../support/postgres.js";
import { age, checkDeadline } from "../support/stored.js";
import { until } from "../support/wait.js";
import { siteForFile } from "./support.js";

const cluster = await startPostgres();
const proxy = await startDatabaseProxy(await cluster.createDatabase());
const { server, sit } = await siteForFile({ database: proxy.url });
after(() => Promise.all([proxy.stop(), cluster.stop()]));

const blockSockets = (page) => page.routeWebSocket(/\/ws$/, (socket) => socket.close());

/** Fails moves inside the page, since a route lets requests through while its page is being left. */
async function blockMoves(page) {
  await blockSockets(page);
  await page.addInitScript(() => {
    const send = fetch;
    window.fetch = (url, options) =>
      String(url).endsWith("/moves") && !sessionStorage.movesPass
        ? Promise.reject(new TypeError("Failed to fetch"))
        : send(url, options);
  });
}

const unblockMoves = (page) => page.evaluate(() => sessionStorage.setItem("movesPass", "yes"));

const HOUR_MS = 3_600_000;

/**
 * Passes a page's sockets through until `dead` is set. Then they stay open and carry nothing.
 * The page's time stands still, an hour ahead, so that it gives up on nothing until a test runs it.
 */
class Wire {
  dead = false;
  /** The latest state of the game that got through. */
  game = null;
  lost = [];

  prepare = async (page) => {
    await page.clock.pauseAt(Date.now() + HOUR_MS);
    await page.routeWebSocket(/\/ws$/, (near) => {
      const far = near.connectToServer();
      near.onMessage((message) => {
        if (this.dead) this.lost.push(JSON.parse(message));
        else far.send(message);
      });
      far.onMessage((message) => {
        if (this.dead) return;
        near.send(message);
        this.game = JSON.parse(message).game ?? this.game;
      });
    });
  };

  working() {
    return until(() => this.game, "the socket's first message");
  }

  async cut() {
    await this.working();
    this.dead = true;
  }
}

async function secondsShown(visitor, mark) {
  const [minutes, seconds] = (await visitor.field(`Time left for ${mark}`).textContent()).split(
    ":",
  );
  return Number(minutes) * 60 + Number(seconds);
}

test("a whole game is played with WebSockets blocked", async () => {
  const table = await startGame(server);
  const players = [
    await sit(table, "x", { prepare: blockSockets }),
    await sit(table, "o", { prepare: blockSockets }),
  ];
  for (const [ply, move] of X_WINS.split(" ").entries()) await players[ply % 2].play(move);
  await players[0].sees(".status", "You win!");
  await players[1].sees(".status", "wins");
  assert.equal(await players[1].page.locator(".offline").isVisible(), false);
});

test("moves go by the socket where it works", async () => {
  const table = await startGame(server);
  const wire = new Wire();
  const x = await sit(table, "x", wire);
  await wire.working();
  await x.page.route("**/api/games/**", (route) => route.abort());
  await x.play("b2");
  await table.act("o", "moves", { move: "a1" });
  await x.seesCell("a1", "O");
});

test("a move sent on a dead socket shows as pending, is sent again, and counts once", async () => {
  const table = await startGame(server);
  const wire = new Wire();
  const x = await sit(table, "x", wire);
  await wire.cut();
  const held = [];
  await x.page.route("**/moves", (route) => held.push(route));
  await x.cell("b2").click();
  await x.has(".ghost[data-stage=pending] .mark.x");
  await x.page.clock.runFor(1500);
  await until(() => held.length > 0, "the move to be sent again");
  assert.deepEqual(
    wire.lost.filter(({ type }) => type === "move"),
    [{ type: "move", game: table.id, player: table.game.players.x.id, move: "b2", ply: 0 }],
  );
  await held[0].continue();
  await x.seesCell("b2", "X");
  assert.deepEqual((await table.read()).moves, ["b2"]);
});

test("a move whose reply is lost is sent again, and counts once", async () => {
  const table = await startGame(server, { opponent: "local" });
  const x = await sit(table, "x", {
    async prepare(page) {
      await blockSockets(page);
      await page.route(/\?after=/, () => {});
      const loseReply = (route) => route.fetch().then(() => route.abort());
      await page.route("**/moves", loseReply, { times: 1 });
    },
  });
  await x.play("b2");
  assert.deepEqual((await table.read()).moves, ["b2"]);
  assert.equal(await x.count(".toast"), 0);
});

test("the page says that it is offline, and catches up without a reload", async () => {
  const table = await startGame(server);
  const o = await sit(table, "o");
  await o.context.setOffline(true);
  await o.sees(".offline", "Offline");
  await table.play("b2");
  await o.context.setOffline(false);
  await o.seesCell("b2", "X");
  await o.hears("Back online");
  await o.play("a1");
});

test("a move made offline shows as unsent, and survives a reload", async () => {
  const table = await startGame(server);
  const x = await sit(table, "x", { prepare: blockMoves });
  await x.cell("b2").click();
  await x.sees(".status", "b2 is not sent yet");
  await x.hears("b2 is not sent yet");
  await x.page.reload();
  await x.has(".ghost[data-stage=unsent] .mark.x");
  await unblockMoves(x.page);
  await x.seesCell("b2", "X");
  assert.deepEqual((await table.read()).moves, ["b2"]);
});

test("an unsent move is dropped, with a word, if the game has gone on without it", async () => {
  const table = await startGame(server);
  const x = await sit(table, "x", { prepare: blockMoves });
  await x.cell("b2").click();
  await x.open("/help");
  await unblockMoves(x.page);
  await table.play("a1 a2");
  await x.open(`/g/${table.id}`);
  await x.sees(".toast", "before your move b2 could be sent");
  assert.deepEqual((await table.read()).moves, ["a1", "a2"]);
});

test("a silent cut is noticed within 5 s of the page's time, and the clocks become unknown", async () => {
  const table = await startGame(server, { clock: { initial: 300, increment: 0 } });
  await table.play("b2 a1");
  const wire = new Wire();
  const x = await sit(table, "x", wire);
  await x.page.route("**/api/**", () => {});
  await wire.cut();
  await x.page.clock.runFor(5000);
  assert.equal(await x.page.locator(".offline").isVisible(), true);
  await x.page.clock.fastForward(300_000);
  assert.deepEqual(await x.page.locator(".clock").allTextContents(), ["?:??", "?:??"]);
  assert.equal(await x.count(".clock.low"), 0);
});

test("a page that was hidden is right as soon as it is shown", async () => {
  const table = await startGame(server, { clock: { initial: 300, increment: 0 } });
  await table.play("b2 a1");
  const wire = new Wire();
  // A sleeping phone runs no timers, so only being shown again can set the page right.
  const o = await sit(table, "o", wire);
  await wire.cut();
  await table.play("c3");
  await server.sql("UPDATE games SET since_at_ms = since_at_ms - 20000 WHERE id = $1", [table.id]);
  await o.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await o.seesCell("c3", "X");
  assert.ok((await secondsShown(o, "O")) <= 280);
});

test("the clock counts down the server's time, whatever the device's says", async () => {
  const table = await startGame(server, { clock: { initial: 300, increment: 0 } });
  await table.play("b2 a1");
  await age(server, table.id, 100);
  const wire = new Wire();
  const x = await sit(table, "x", wire);
  await wire.cut();
  // There is a pause only if this machine has just stalled for long enough to count as an outage.
  const { x_ms: leftMs, paused_ms: pausedMs } = wire.game.clock;
  await x.page.clock.runFor(1000);
  await x.page.clock.setSystemTime(Date.now() - HOUR_MS);
  await x.page.clock.runFor(3000);
  const countedMs = Math.max(0, 4000 - pausedMs);
  assert.equal(await secondsShown(x, "X"), Math.floor((leftMs - countedMs) / 1000));
  assert.equal(await secondsShown(x, "O"), 300);
});

test("low time is warned of, and running out ends the game on the page", async () => {
  const table = await startGame(server, { clock: { per_move: 600 } });
  await table.play("b2 a1");
  // The last minute is low, and starts in two seconds.
  await age(server, table.id, 538);
  const x = await sit(table, "x");
  await x.hears("Your time is running low");
  await age(server, table.id, 62);
  await checkDeadline(server, table.id);
  await x.sees(".status", "You ran out of time");
});

// Clocks stand still for a while after an outage, so these two come last.
test("a frozen database is noticed, and so is its return", async (t) => {
  const table = await startGame(server, { clock: { initial: 300, increment: 0 } });
  await table.play("b2 a1");
  const x = await sit(table, "x");
  proxy.hang();
  t.after(() => proxy.recover());
  await x.sees(".offline");
  await x.sees(".clock", "?:??");
  proxy.recover();
  proxy.cut();
  await x.hears("Back online");
  await x.play("c3");
});

test("after an outage the page comes back by itself, and says why time was added", async () => {
  const table = await startGame(server, { clock: { per_move: 50 } });
  await table.play("b2 a1");
  const x = await sit(table, "x");
  await server.kill();
  proxy.cut();
  // The gap is made a minute long.
  await server.sql("UPDATE heartbeat SET beat_at_ms = beat_at_ms - 60000");
  await server.sql("UPDATE games SET since_at_ms = since_at_ms - 60000 WHERE id = $1", [table.id]);
  await x.sees(".offline", "Offline");
  await server.start();
  await x.sees(".notes", /server was unavailable, so \d+ s went back on the clock/);
  await x.play("c3");
});

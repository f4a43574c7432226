// Whole tournaments on a real server. Usage: node tests/bench/tournament.js [large] [class]
//
// large: a Swiss of 1,000, while another game is played as fast as it can be. It compares that game's
//   moves while a round is being made with its moves at other times.
// class: an arena of 30 from one address under the default rate limits, with three players and the
//   projector in Chromium. It fails if any request is refused or anybody misses a game.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { launchBrowser, phone } from "../browser/support.js";
import { seededPicker, startGame } from "../support/games.js";
import { startServer } from "../support/server.js";
import { openTopicSocket } from "../support/socket.js";
import { openContest } from "../support/tournaments.js";
import { together } from "../support/wait.js";

const FIELD = 1000;
const ROUNDS = 5;
const CLASS = 30;
const IN_BROWSERS = 3;
const CLASS_MINUTES = 1;

const pick = seededPicker(1);

/** Without the check against the API's description, which takes longer than the server does. */
async function post(url, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await fetch(url, { method: "POST", headers });
  assert.ok(reply.ok, `${url} answered ${reply.status}`);
  return reply.json();
}

/** Calls `task` for each item, a few at a time. */
async function forEach(items, task) {
  const left = [...items];
  await together(8, async () => {
    while (left.length > 0) await task(left.pop());
  });
}

/** Plays local games until `signal` says to stop, and returns how long each move took. */
async function timeMoves(table, signal) {
  const times = [];
  while (!signal.aborted) {
    const before = performance.now();
    await table.play(pick(table.game.legal));
    times.push(performance.now() - before);
    if (table.game.result) await table.act("x", "rematch");
    if (table.game.rematch) table.game = (await table.next()).game;
    Object.assign(table, { id: table.game.id, path: `/api/games/${table.game.id}` });
  }
  return times;
}

async function movesDuring(table, task) {
  const stop = new AbortController();
  const times = timeMoves(table, stop.signal);
  const result = await task().finally(() => stop.abort());
  return { result, times: (await times).sort((a, b) => a - b) };
}

async function large(server) {
  const contest = await openContest(server, { system: "swiss", rounds: ROUNDS });
  const tokens = new Map();
  await forEach(Array(FIELD).fill(), async () => {
    const { you, token } = await post(`${server.url}${contest.path}/join`);
    tokens.set(you, token);
  });
  const bystander = await startGame(server, { mode: "ultimate", opponent: "local" });
  const describe = (times) =>
    `median ${times[times.length >> 1].toFixed(1)}, slowest ${times.at(-1).toFixed(0)} ms`;

  for (let round = 1; round <= ROUNDS; round++) {
    const idle = await movesDuring(bystander, () => pause(1000));
    const busy = await movesDuring(bystander, async () => {
      const before = performance.now();
      const reply = await fetch(`${server.url}${contest.path}/start`, {
        method: "POST",
        headers: { authorization: `Bearer ${contest.organiser.token}` },
      });
      return { reply, ms: performance.now() - before };
    });
    contest.state = await busy.result.reply.json();
    assert.equal(contest.openGames.length, FIELD / 2);
    console.log(
      `Round ${round} was paired and stored in ${busy.result.ms.toFixed(0)} ms. Other moves: ` +
        `${describe(busy.times)}; just before: ${describe(idle.times)}`,
    );

    await contest.order("pause");
    await forEach(contest.openGames, (game) =>
      post(`${server.url}/api/games/${game.id}/resign`, tokens.get(pick([game.x, game.o]))),
    );
    await contest.skipBreak();
  }
}

/** Follows the inbox and the tournament as a page does, and moves at random until the end. */
async function playByApi(contest, entrant) {
  const socket = await openTopicSocket(entrant);
  socket.socket.on("message", async (data) => {
    for (const { id, legal, ply } of JSON.parse(data).inbox?.your_turn ?? []) {
      await pause(pick([200, 400, 800]));
      socket.send({ type: "move", game: id, move: pick(legal), ply });
    }
  });
  await socket.subscribe("inbox");
  await socket.subscribe(`tournament:${contest.id}`);
  return socket;
}

async function joinInBrowser(browser, contest, name) {
  const page = await (await browser.newContext(phone(390, 800))).newPage();
  page.on("pageerror", assert.ifError);
  await page.goto(`${contest.server.url}/join`);
  await page.getByLabel("The tournament’s code").fill(contest.state.code);
  await page.getByRole("button", { name: "Next" }).tap();
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Join", exact: true }).tap();
  await page.getByText("You are in").waitFor();
  return page;
}

/** Taps a free cell whenever there is one, until the page gives its player's final place. */
async function playInBrowser(page) {
  const cells = page.locator('button[data-cell][aria-label*=", empty"][aria-disabled="false"]');
  while (!(await page.getByText("You finished in place").count())) {
    // The page may be on its way to or from a game at any moment.
    const count = await cells.count().catch(() => 0);
    const cell = cells.nth(pick([...Array(count).keys()]) ?? 0);
    if (count > 0) await cell.tap({ timeout: 2000 }).catch(() => {});
    await pause(500);
  }
}

async function lesson(server) {
  const browser = await launchBrowser();
  const contest = await openContest(
    server,
    { minutes: CLASS_MINUTES, clock: { initial: 180, increment: 2 } },
    CLASS - IN_BROWSERS,
  );
  const sockets = await Promise.all(contest.entrants.map((one) => playByApi(contest, one)));
  const pages = await together(IN_BROWSERS, (i) =>
    joinInBrowser(browser, contest, `Phone ${i + 1}`),
  );
  const screen = await browser.newPage();
  await screen.goto(`${contest.state.url}/projector`);

  await contest.order("start");
  await Promise.all(pages.map(playInBrowser));
  await screen.locator(".podium").waitFor();
  await browser.close();
  await Promise.all(sockets.map((socket) => socket.close()));

  const { games, standings } = await contest.read();
  const repeats = standings.flatMap(({ player_id: id }) => {
    const met = games.flatMap(({ x, o }) => (x === id ? [o] : o === id ? [x] : []));
    return met.filter((opponent, index) => opponent === met[index - 1]);
  });
  const counts = standings.map((row) => row.games);
  console.log(
    `${games.length} games, from ${Math.min(...counts)} to ${Math.max(...counts)} each; ` +
      `${repeats.length / 2} had the same opponent twice running.`,
  );
  assert.deepEqual(await server.sql("SELECT game FROM pairings WHERE absent IS NOT NULL"), []);
  assert.deepEqual(server.log.match(/ (429|5\d\d) [\d.]+ ms/g), null);
}

const PARTS = { large: [large, {}], class: [lesson, { rateLimit: true }] };
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
  const [run, options] = PARTS[name];
  const server = await startServer(options);
  await run(server).finally(() => server.stop());
}

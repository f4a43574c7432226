// Studying: the analysis board, the review of a game, and the lesson.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame } from "../support/games.js";
import { withReviewsHeld } from "../support/stored.js";
import { assertReadable } from "./overlap.js";
import { phone, siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

test("the analysis board plays both sides, shows the best move, and has a link", async () => {
  const visitor = await visit("/analysis?mode=classic");
  await visitor.sees(".finding", "A draw with best play");
  await visitor.play("a1 a2 b1 b2");
  await visitor.sees(".finding", "X has a forced win");
  await visitor.sees(".finding", "Best for X is c1.");
  await visitor.has(".highlight.good");
  await visitor.assertAccessible("the analysis board");

  await visitor.press("Share");
  await visitor.assertAccessible("sharing a position");
  const friend = await visit(await visitor.field("Link to this position").inputValue());
  await friend.seesCell("b2", "O");
  await friend.cell("b2").click({ force: true });
  await friend.sees(".toast", "That cell is taken.");
});

test("every mode can be set up and analysed", async () => {
  const visitor = await visit("/analysis");
  await visitor.page.locator("#new-board").click();
  await visitor.sees("dialog");
  await visitor.assertAccessible("a new board");
  await visitor.page.locator("[name=game]").selectOption("qubic");
  await visitor.press("Set up the board");
  await visitor.seesCell("4:d4", "empty");
  for (const { mode } of (await server.api.get("/api/modes")).modes) {
    await visitor.open(`/analysis?mode=${mode}`);
    const side = ["gomoku", "standard", "renju", "caro"].includes(mode) ? "Black" : "X";
    await visitor.sees(".finding", `Best for ${side} is`);
  }
  await visitor.open("/analysis?mode=classic&moves=a1,a1");
  await visitor.sees(".notice", "Move 2");
});

test("a record is pasted or opened from a file, and a bad one is refused by its line", async () => {
  const visitor = await visit("/analysis?mode=classic");
  await visitor.press("Open record");
  await visitor.field("Record or moves").fill("1. a1 b2\n2. b2");
  await visitor.press("Open");
  await visitor.sees("dialog", "Line 2");
  await visitor.assertAccessible("a refused record");
  await visitor.field("Record or moves").fill("1. a1 b2\n2. c3");
  await visitor.press("Open");
  await visitor.seesCell("c3", "X");

  await visitor.press("Open record");
  const buffer = Buffer.from('\ufeff[Mode "gomoku"]\r\n\r\n1. H8 I9\r\n', "utf16le");
  const file = { name: "game.txt", mimeType: "text/plain", buffer };
  await visitor.page.locator("[type=file]").setInputFiles(file);
  await visitor.seesCell("i9", "O");
});

test("a review leads each player to their own mistakes, and lets them look for the better move", async () => {
  const table = await startGame(server);
  await table.play("a1 b2 c3 a3 b1 c1");
  const x = await sit(table, "x");
  await x.page.getByText("Review", { exact: true }).click();
  await x.hears("The review is ready.");
  const tally = await x.page.locator(".tally td").allTextContents();
  assert.deepEqual(tally, ["0", "1", "0", "0", "1", "0"]);

  // O's blunder comes first, but is not the reader's.
  await x.press("Next mistake");
  await x.sees(".finding", "X played b1 here, a blunder.");
  await x.seesCell("b1", "empty");
  assert.deepEqual([await x.count(".highlight.good"), await x.count(".expected li")], [0, 0]);
  await x.assertAccessible("a mistake to mend");
  // A reload does not give the answer away.
  await x.page.reload();
  await x.sees(".finding", "X played b1 here, a blunder.");
  await x.play("a2");
  await x.sees(".finding", "a2 is a blunder");
  await x.sees(".finding", "O answered c1.");
  await x.press("Show the answer");
  await x.sees(".finding", "Better was c1");
  await x.has(".highlight.good");
  await x.play("c1");
  await x.sees(".finding", "c1 is the best move");
  await x.sees(".finding", "X has a forced win. O answered");

  await x.press("Turning point: move 5, X b1");
  await x.sees(".finding", "b1 is a blunder");
  await x.sees(".finding", "It turns a win into a loss. X could force a win with c1.");
  await x.has(".pins .decisive");
  await x.assertAccessible("a review");
  await x.cell("c1").click();
  await x.seesCell("c1", "X");
  await x.seesCell("b1", "empty");

  // Somebody who did not play is shown both sides' mistakes.
  const stranger = await visit(`/analysis?game=${table.id}&review=1`, phone(320, 568));
  await stranger.press("Next mistake");
  await stranger.sees(".finding", "O played a3 here, a blunder.");
  await assertReadable(stranger, "a review");
  const linesOfHeads = await stranger.page.locator(".tally th:has(.fault)").evaluateAll((heads) =>
    heads.map(({ lastChild }) => {
      const range = document.createRange();
      range.selectNodeContents(lastChild);
      return range.getClientRects().length;
    }),
  );
  assert.deepEqual(linesOfHeads.slice(0, 2), [1, 1], "A word is broken in two.");

  // "Next mistake" takes the place of "Show the answer", and so gets a double tap's second half.
  await stranger.press("Show the answer");
  await stranger.button("Next mistake").dispatchEvent("click", { detail: 2 });
  assert.match(await stranger.page.locator(".finding").textContent(), /Better was/);
});

test("a review shows its place in the queue, survives a refusal, and ends by itself", async () => {
  const moves = "e5,d4,b2,e4";
  let isFull = true;
  const json = { code: "unavailable", params: { cause: "review_queue" } };
  const prepare = (page) =>
    page.route("**/api/reviews", (route) =>
      isFull ? route.fulfill({ status: 503, json }) : route.continue(),
    );
  const visitor = await visit(`/analysis?moves=${moves}&review=1`, { prepare });
  await visitor.sees(".progress", "Too many reviews are waiting.");

  await withReviewsHeld(server, async () => {
    await server.api.post("/api/reviews", { mode: "classic", moves: ["b2"] });
    isFull = false;
    await visitor.press("Go on");
    await visitor.sees(".progress", "Your review is number 2 in the queue");
    await visitor.page.keyboard.press("ArrowLeft");
    await visitor.sees(".finding", "Not reviewed yet");
  });
  await visitor.hears("The review is ready.");
  await visitor.sees(".finding", /Best for O is|Better was/);
});

test("a lead without a proof is never called forced", async () => {
  const json = { best: "e5", value: 0.99, proven: null, line: ["e5"], nodes: 1 };
  const prepare = (page) => page.route("**/api/analysis?*", (route) => route.fulfill({ json }));
  const visitor = await visit("/analysis", { prepare });
  await visitor.sees(".finding .headline", "X is far ahead");
});

test("a game that is still being played cannot be reviewed", async () => {
  const table = await startGame(server);
  await table.play("b2");
  const visitor = await visit(`/analysis?game=${table.id}&review=1`);
  await visitor.sees("h1", "This game is not over");
});

test("the lesson corrects wrong moves, can be finished by its hints, and leads to a game", async () => {
  const pupil = await visit("/learn");
  await pupil.cell("e5").click();
  await pupil.sees(".feedback.bad", "somewhere else");
  await pupil.play("c3");
  await pupil.hears("sends O to the top right board");
  await pupil.assertAccessible("the lesson");

  await pupil.press("Next");
  await pupil.sees(".count", "2 of 5");
  await pupil.cell("e5").click({ force: true });
  await pupil.sees(".feedback.bad", "That board is not in play");
  for (let step = 2; step <= 5; step++) {
    await pupil.sees(".count", `${step} of 5`);
    await pupil.press("Show me");
    const [, cell] = /^Try (\w+)/.exec(await pupil.page.locator(".feedback").textContent());
    await pupil.play(cell);
    await pupil.sees(".feedback.good");
    await pupil.press(step < 5 ? "Next" : "Play the bot");
  }
  const game = await server.api.get(`/api/games/${await pupil.arrives()}`);
  assert.deepEqual([game.mode, game.level], ["ultimate", 1]);
});

test("a step of the lesson that speaks of the lit board has just one", async () => {
  const pupil = await visit("/learn");
  const lit = [];
  for (let step = 1; step <= 5; step++) {
    await pupil.open(`/learn#${step}`);
    await pupil.sees(".count", `${step} of 5`);
    const task = await pupil.page.locator(".task").textContent();
    if (/the lit (board|one)/.test(task)) lit.push(await pupil.count(".panel.lit"));
  }
  assert.deepEqual([...new Set(lit)], [1]);
});

test("the lesson keeps its place on Back, and a double tap on its end makes one game", async () => {
  const as = await server.api.newPlayer();
  const pupil = await visit("/learn#4", { as });
  await pupil.play("a5");
  await pupil.press("Next");
  await pupil.play("g7");
  await pupil.button("Play the bot").dblclick();
  await pupil.arrives();
  assert.equal((await as.get("/api/me/games")).games.length, 1);

  await pupil.page.goBack({ waitUntil: "commit" });
  await pupil.sees(".feedback.good", "You win!");
  await pupil.page.goBack({ waitUntil: "commit" });
  await pupil.sees(".count", "4 of 5");
});

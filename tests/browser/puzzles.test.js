// Solving puzzles on their page, and the ways that lead there.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setDatabaseTime } from "../faults/time.js";
import { openPuzzle, pickPuzzleWith } from "../support/puzzles.js";
import { assertReadable } from "./overlap.js";
import { phone, siteForFile } from "./support.js";

const { server, visit } = await siteForFile();
// So that every run has the same daily puzzle, and none meets midnight.
await setDatabaseTime(server.database, Date.parse("2040-03-09T12:00Z"));

/** Waits until a move can be made, and clicks it. */
async function move(visitor, cell) {
  await visitor.has(`button[data-cell="${cell}"][aria-disabled="false"]`);
  await visitor.cell(cell).click();
}

/** Plays the solver's side of a line, and waits for each reply. */
async function playLine(visitor, line) {
  for (let ply = 0; ply < line.length; ply += 2) {
    await move(visitor, line[ply]);
    await visitor.has(`button[data-cell="${line[ply + 1] ?? line[ply]}"][aria-label*="last move"]`);
  }
}

/** Waits until the address names a puzzle other than `previous`, and returns that one. */
async function shownPuzzle({ page }, previous) {
  await page.waitForURL(({ pathname }) => ![undefined, previous].includes(pathname.split("/")[2]));
  return openPuzzle(server, new URL(page.url()).pathname.split("/")[2]);
}

test("a newcomer solves the daily puzzle from the start page, shares it, and goes on", async () => {
  const kim = await visit("/");
  await kim.has(".daily-card svg");
  await kim.page.locator(".daily-card").click();
  const daily = await shownPuzzle(kim);
  await kim.sees("h1", "Ultimate puzzle of Mar 9");
  await kim.hears(/^[XO] to win in \d moves$/);
  await kim.hears(/^The last move was \w+\. Play /);

  await playLine(kim, daily.line);
  await kim.sees(".feedback", "Solved!");
  await kim.sees(".puzzle-record .change", /^\+\d+$/);
  await kim.hears(/^Your puzzle rating is now \d+\./);
  const shared = await kim.field("Share your result").inputValue();
  const squares = "🟩".repeat((daily.line.length + 1) / 2);
  assert.ok(shared.endsWith(`solved at the first try! ${squares} ${daily.puzzle.url}`), shared);
  assert.doesNotMatch(shared.replace(daily.puzzle.url, ""), /\b[a-i][1-9]\b/);

  const menu = kim.page.getByRole("combobox", { name: "Game" });
  await menu.selectOption("qubic");
  assert.equal((await shownPuzzle(kim, daily.id)).puzzle.mode, "qubic");
  await kim.page.goBack();
  await kim.sees(".feedback", "Solved!");
  assert.equal(await menu.inputValue(), "ultimate");
  assert.equal(await kim.field("Share your result").inputValue(), shared);
  await kim.press("Try again");
  await kim.sees(".feedback", "You have tried this one");
  await playLine(kim, daily.line);
  assert.equal(await kim.field("Share your result").inputValue(), shared);

  await kim.open(`/player/${await kim.page.locator("#own-name").textContent()}`);
  await kim.sees("#puzzles .rating", /^\d+\?$/);
  await kim.sees("#puzzles .streak", "1");
});

test("on a phone, a failed try is played out, and the next outlasts a reload", async () => {
  const loses = ({ failing, refutation }) => failing === "loses" && refutation.length === 3;
  const { exercise, move: wrong, verdict } = await pickPuzzleWith(server, "gravity", 3, loses);
  const player = await server.api.newPlayer();
  const lin = await visit(`/puzzles/${exercise.id}`, { as: player, ...phone(360, 640) });

  await lin.page.route("**/attempts", (route) => route.abort());
  await move(lin, wrong);
  await lin.sees(".feedback", /connection|reach/i);
  await lin.seesCell(wrong, "empty");
  await lin.page.unroute("**/attempts");

  const menu = lin.page.getByRole("combobox", { name: "Game" });
  await lin.page.route("**/next?*", (route) => route.abort());
  await menu.selectOption("qubic");
  await lin.sees(".toast", /connection|reach/i);
  assert.equal(await menu.inputValue(), "gravity");

  await move(lin, wrong);
  await lin.sees(".feedback", `${wrong} loses. The reply is ${verdict.refutation[0]}.`);
  await lin.sees(".puzzle-record .change", /^-\d+$/);
  await assertReadable(lin, "a failed puzzle");
  await lin.assertAccessible("a failed puzzle");
  await move(lin, verdict.refutation[1]);
  await lin.sees(".feedback", `The reply is ${verdict.refutation[2]}. You have lost.`);
  const analysis = await lin.page.locator("#analyse").getAttribute("href");
  assert.ok(analysis.includes(`moves=${exercise.puzzle.moves}`), analysis);

  await lin.press("Try again");
  await lin.seesCell(wrong, "empty");
  await playLine(lin, exercise.line.slice(0, 2));
  await lin.page.reload();
  await lin.sees(".feedback", `The reply is ${exercise.line[1]}. You have 1 move left.`);
  await playLine(lin, exercise.line.slice(2));
  await lin.sees(".feedback", "Solved!");
  assert.match(await lin.page.locator(".copy input").inputValue(), /in the end\. 🟥🟩🟩 /);
  assert.equal((await player.get(`${exercise.path}/attempts`)).solver.tried, 1);
});

test("a move with no quick win is not said to be lost", async () => {
  const isOpen = ({ failing }) => failing === "no_quick_win";
  const { exercise, move: missed } = await pickPuzzleWith(server, "qubic", 3, isOpen);
  const sam = await visit(`/puzzles/${exercise.id}`);
  await move(sam, missed);
  await sam.sees(".feedback", /within \d+ moves\. It may still win later\. The reply is \S+\.$/);
});

test("by keyboard, a slower win is taken back, and a hint and the solution help", async () => {
  const slower = await pickPuzzleWith(server, "gravity", 3, (verdict) => verdict.slower);
  const { id, line } = slower.exercise;
  const ada = await visit(`/puzzles/${id}`);
  await ada.cell(slower.move).press("Enter");
  await ada.hears(`${slower.move} wins too, but more slowly.`);
  await ada.seesCell(slower.move, "empty");

  await ada.button("Hint").press("Enter");
  await ada.hears(`Try ${line[0]}.`);
  await ada.button("Solution").press("Enter");
  await ada.hears(`The solution is ${line.join(" ")}.`);
  await ada.has("#forward:focus");
  await ada.page.keyboard.press("Enter");
  await ada.page.keyboard.press("Enter");
  await ada.hears(`The last move was ${line[2]}.`);
  await ada.has('#forward[aria-disabled="true"]');
  await ada.sees(".puzzle-record .rating", "1500?");

  await ada.button("Try again").press("Enter");
  await ada.has("button[data-cell]:focus");
});

test("the lesson leads on to easy puzzles, and a wrong link to the daily one", async () => {
  const jo = await visit("/learn#5");
  await jo.play("g7");
  await (await jo.sees("a", "Easy puzzles")).click();
  const first = await shownPuzzle(jo);
  await jo.press("Next");
  for (const { puzzle } of [first, await shownPuzzle(jo, first.id)])
    assert.ok(puzzle.mode === "ultimate" && puzzle.rating < 1000, `${puzzle.rating}`);

  await jo.open("/puzzles/nothing");
  await jo.sees("a", "Try today’s puzzle");
});

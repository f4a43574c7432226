// Gomoku as its players play it: choosing a rule, renju's forbidden points, and Swap2.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertHas, startGame } from "../support/games.js";
import { assertReadable } from "./overlap.js";
import { siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

const startedGame = async (visitor) => {
  await visitor.press("Start game");
  return server.api.get(`/api/games/${await visitor.arrives()}`);
};

test("the rule and the opening are options of gomoku, and of nothing else", async () => {
  const visitor = await visit("/");
  await visitor.page.getByRole("button", { name: /^Classic/ }).click();
  const games = visitor.page.locator("[name=game]");
  assert.doesNotMatch(await games.textContent(), /Renju|Caro|most/);
  assert.equal(await visitor.field("Swap2 opening").isVisible(), false);

  await games.selectOption("gomoku");
  await visitor.page.getByLabel(/^Rule\s/).selectOption("Renju");
  await visitor.sees(".goal", "forbidden");
  await visitor.field("Swap2 opening").check();
  await assertReadable(visitor, "gomoku's options");
  assertHas(await startedGame(visitor), { mode: "renju", opening: "swap2" });
});

test("Ultimate's variant is tucked away, and another game's options are left behind", async () => {
  const visitor = await visit("/");
  await visitor.page.getByRole("button", { name: /^Gomoku/ }).click();
  await visitor.field("Swap2 opening").check();
  await visitor.page.locator("[name=game]").selectOption("ultimate");
  await (await visitor.sees("summary", "Other rules")).click();
  await visitor.page.getByLabel("the most boards win").check();
  assertHas(await startedGame(visitor), { mode: "ultimate-most", opening: null });
});

test("renju marks a forbidden point, and says why by touch and to a screen reader", async () => {
  const table = await startGame(server, { mode: "renju" });
  await table.play("h9 a15 g8 c15 i8 e15 h7 g15");
  const x = await sit(table, "x");
  assert.equal(await x.count(".forbidden"), 1);
  assert.match(await x.cell("h8").getAttribute("aria-label"), /two open threes/);
  await x.cell("h8").click({ force: true });
  await x.sees(".toast", "h8 is forbidden: it would make two open threes");
  await x.play("a1");
  await x.lacks(".forbidden");
});

test("Swap2 is walked through, to two more stones and a swap", async () => {
  const table = await startGame(server, { mode: "gomoku", opening: "swap2" });
  const [opener, second] = [await sit(table, "x"), await sit(table, "o")];
  await opener.sees(".status", "place 3 stones, next for Black");
  await second.sees(".status", "three stones are placed first");
  await opener.play("h8");
  await opener.cell("h9").hover();
  await opener.has(".ghost .mark.o");
  await opener.play("h9 i8");

  await second.hears("Pick the side that you would rather play. White (O) moves next.");
  assert.equal(await opener.count(".choices button"), 0);
  await assertReadable(second, "the choice of sides");
  await second.press("Place two more");
  await second.sees(".status", "Place 2 stones, next for White");
  await second.play("a1 o15");
  await second.hears("You played o15");

  await opener.sees(".choices");
  assert.equal(await opener.count(".choices button"), 2);
  await opener.press("Play White (O)");
  await second.sees(".toast", "you play Black");
  for (const player of [opener, second]) await player.has("[data-key=takeback][aria-disabled]");
  await opener.play("j8");
  await second.seesCell("j8", "O");
  await second.sees(".status", "Your turn");
});

test("beside stones, the analysis speaks of Black and White, and their signs are round", async () => {
  const visitor = await visit("/analysis?mode=renju&first=o&moves=h8a1i8a3j8a5k8");
  await visitor.sees(".insight", "Black has a forced win");
  await visitor.sees(".insight", "Best for White");
  await visitor.sees(".expected .icon");
  // A longer search may replace the line, so this finds and measures in one step.
  const { width, height } = await visitor.page.evaluate(() =>
    document.querySelector(".expected .icon").getBoundingClientRect().toJSON(),
  );
  assert.equal(width, height);
});

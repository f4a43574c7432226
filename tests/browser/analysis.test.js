// The analysis board: its tree of variations, the engine's candidates, and playing on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertHas } from "../support/games.js";
import { Inbox } from "../support/wait.js";
import { assertReadable } from "./overlap.js";
import { phone, siteForFile } from "./support.js";

const { server, visit } = await siteForFile();

/** Waits until the moves read as `text`, with each side line in brackets and a * on the current. */
function seesTree({ page }, text) {
  return page.waitForFunction((text) => {
    const read = (node) => {
      if (node.matches("button"))
        return node.dataset.path.split(",").at(-1) + (node.ariaCurrent ? "*" : "");
      const inner = [...node.children].map(read).join(" ");
      return node.matches("[role=group]") ? `(${inner})` : inner;
    };
    return read(document.querySelector(".moves ol")) === text;
  }, text);
}

const goTo = (visitor, path) => visitor.page.locator(`.moves [data-path="${path}"]`).click();

test("side lines are kept, promoted and deleted, and survive a reload, Back and a link", async () => {
  const visitor = await visit("/analysis?mode=classic&moves=b2,a1,c3#1");
  await visitor.play("b1 a2");
  await goTo(visitor, "b2");
  await visitor.seesCell("b1", "empty");
  await visitor.play("c1");
  await goTo(visitor, "b2,b1");
  await visitor.seesCell("b1", "O");
  await visitor.play("a3");
  const tree = "b2 a1 (b1 (a2) (a3*)) (c1) c3";
  await seesTree(visitor, tree);
  await visitor.assertAccessible("a tree of variations");
  await assertReadable(visitor, "a tree of variations");

  await visitor.page.locator(".skip").press("Enter");
  const link = await visitor.page.waitForFunction(
    () => location.hash.includes("side=") && location.href,
  );
  const friend = await visit(await link.jsonValue());
  await seesTree(friend, tree);
  await friend.page.keyboard.press("ArrowUp");
  await friend.seesCell("a2", "X");
  await friend.press("Make main line");
  await seesTree(friend, "b2 b1 (a1 c3) (c1) a2* (a3)");
  await goTo(friend, "b2,b1");
  await friend.press("Delete from here");
  await friend.page.reload();
  await seesTree(friend, "b2* a1 (c1) c3");
  await friend.page.evaluate(() => history.back());
  await seesTree(friend, "b2 b1* (a1 c3) (c1) a2 (a3)");

  await friend.page.evaluate(() => location.replace("#3&on=1&side=1,c1,c"));
  await friend.sees(".toast", "side lines are damaged");
  await seesTree(friend, "b2 b1 a2*");
});

test("an opened game stays whole through a side line, a reload and a review", async () => {
  const visitor = await visit("/analysis?mode=classic");
  await visitor.press("Open record");
  await visitor.field("Record or moves").fill('[X "Ada"]\n[O "Lin"]\n1. b2 b1\n2. a1');
  await visitor.press("Open");
  await visitor.seesCell("a1", "X");
  assert.equal(await visitor.button("Delete from here").isDisabled(), true);
  await visitor.play("c3");
  await goTo(visitor, "b2");
  await visitor.seesCell("b1", "empty");
  await visitor.play("a3");
  await visitor.press("Review");
  await visitor.page.waitForURL(/review=1/);
  await visitor.page.reload();
  await seesTree(visitor, "b2 b1 (a3*) a1 (c3)");
  await visitor.sees(".opened .players", "Ada");
  await visitor.has('[data-path="b2,b1"] [data-sign]');
});

test("candidates are on the board, in a list and in the cells' names, and one plays on", async () => {
  const as = await server.api.newPlayer();
  const visitor = await visit("/analysis?mode=gravity&moves=4455", { as, ...phone(320, 640) });
  await visitor.sees(".finding", /Best for X is [cf]1\. It wins in 2\./);
  await visitor.sees(".values .win", "wins in 2");
  await visitor.has('[data-cell=c4][aria-label$="drops to c1, wins in 2"]');
  // The next search replaces labels, so this finds and measures them in one step.
  const cellsUnderLabels = await visitor.page.evaluate(() =>
    [...document.querySelectorAll(".values .worth")].map((label) => {
      const { x, y, width, height } = label.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).dataset.cell;
    }),
  );
  assert.deepEqual(cellsUnderLabels.sort(), ["a6", "b6", "c6", "d6", "e6", "f6", "g6"]);

  await visitor.assertFitsWidth("the candidates");

  await visitor.page.getByRole("button", { name: /^c1 wins in 2/ }).press("Enter");
  await visitor.sees(".values .loss.best", "loses in 1");
  await visitor.sees(".deeper", "All proven");
  assert.equal(await visitor.button("Go deeper").isDisabled(), true);

  await visitor.press("Play on");
  await visitor.sees("dialog", "with O to move");
  await visitor.assertAccessible("playing on");
  await visitor.page.locator("dialog").getByText("Friend").click();
  await visitor.press("Start game");
  const game = await server.api.get(`/api/games/${await visitor.arrives()}`);
  assertHas(game, { moves: ["d1", "d2", "e1", "e2", "c1"], status: "waiting", rated: false });
  assert.equal(game.players.o.id, as.player.id);
  await visitor.seesCell("c1", "X");
});

test("Go deeper shows each answer, gives way, ends on Stop, a move or leaving, and resumes", async () => {
  // The test answers each long search itself, so that none ends before it is looked at.
  const asked = new Inbox();
  const dropped = new Inbox();
  const prepare = async (page) => {
    await page.route("**/api/analysis?*deep=true*", (route) => asked.put(route));
    page.on("requestfailed", (request) => /deep=true/.test(request.url()) && dropped.put(request));
    await page.clock.install();
  };
  const visitor = await visit("/analysis?mode=ultimate", { prepare });
  await visitor.hears("Best for X is");
  await visitor.page.clock.pauseAt(Date.now() + 60 * 60_000);
  const answer = async (ms, nodes, interrupted) => {
    const route = await asked.next();
    assert.equal(new URL(route.request().url()).searchParams.get("ms"), `${ms}`);
    const lines = [{ move: "a1", value: 0.5, proven: null, plies: null, line: ["a1"] }];
    const json = { best: "a1", value: 0.5, proven: null, line: ["a1"], nodes, lines, interrupted };
    await route.fulfill({ json });
  };

  await visitor.press("Go deeper");
  await answer(2000, 5e9, false);
  await visitor.sees(".deeper", "Positions searched: 5B");
  await visitor.sees(".values .best", "+50");
  await answer(4000, 1, true);
  await visitor.sees(".deeper", "Giving way to others");
  await visitor.page.clock.runFor(1500);
  const bar = await visitor.sees(".deeper progress");
  assert.equal(Math.round(await bar.evaluate(({ value }) => value * 60_000)), 1500);

  const endsBy = async (act) => {
    await asked.next();
    await act();
    await dropped.next();
  };
  await endsBy(() => visitor.press("Stop"));
  await visitor.press("Go deeper");
  await endsBy(() => visitor.page.evaluate(() => dispatchEvent(new Event("pagehide"))));
  await visitor.press("Go deeper");
  await endsBy(() => visitor.play("e5"));

  await visitor.seesCell("e5", "X");
  await visitor.page.keyboard.press("Home");
  await visitor.sees(".deeper", "Positions searched: 5B");
  await visitor.press("Go deeper");
  for (const ms of [4000, 8000, 16_000, 30_000]) await answer(ms, ms * 2e6, false);
  await visitor.sees(".deeper", "Positions searched: 60B");
  await visitor.sees(".deeper [aria-disabled=true]", "Go deeper");
});

test("a slow move shows that it is on its way, and a cut network is not called a busy server", async () => {
  const prepare = (page) => page.clock.install();
  const visitor = await visit("/analysis?mode=ultimate", { prepare });
  await visitor.hears("Best for X is");
  // With time running, the page would give up after a few tries.
  await visitor.page.clock.pauseAt(Date.now() + 60_000);
  const held = new Inbox();
  await visitor.page.route("**/api/position?*", (route) => held.put(route), { times: 1 });
  await visitor.cell("e5").click();
  await visitor.has("[data-stage=pending] > *");

  await visitor.page.route("**/api/analysis?*", (route) => route.abort());
  await (await held.next()).continue();
  await visitor.seesCell("e5", "X");
  assert.equal(await visitor.count("[data-stage=pending]"), 0);
  await visitor.page.clock.runFor(200);
  await visitor.sees(".finding", "The connection is lost.");
  await visitor.page.keyboard.press("Home");
  await visitor.sees(".finding", "Best for X is");
  await visitor.press("Go deeper");
  await visitor.sees(".deeper", "The connection is lost.");
});

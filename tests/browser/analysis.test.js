// The analysis board: its tree of variations, the engine's candidates, and playing on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertReadable } from "./overlap.js";
import { siteForFile } from "./support.js";

const { visit } = await siteForFile();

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
  await visitor.page.waitForURL(/side=/);
  const friend = await visit(visitor.page.url());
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

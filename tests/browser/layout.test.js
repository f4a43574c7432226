// The check of overlap.js itself, and the pages for study and help under it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame } from "../support/games.js";
import { assertReadable, layoutFaults, longestName } from "./overlap.js";
import { siteForFile } from "./support.js";

const { server, visit } = await siteForFile();

test("the check finds overprinted text, cut text and cut controls", async () => {
  const visitor = await visit("/nowhere");
  await assertReadable(visitor, "the page for a wrong address");
  await visitor.page.evaluate(() => {
    const style = (selector, css) => Object.assign(document.querySelector(selector).style, css);
    style("main h1", { transform: "translateY(3rem)" });
    style("main p", { height: "1.5rem", overflow: "hidden" });
    style("main .button", { flex: "none", width: "20rem" });
  });
  const faults = (await layoutFaults(visitor)).join("\n");
  assert.match(faults, /320 px.*"There is no page.*" overlaps "Nought here"/);
  assert.match(faults, /320 px.*"There is no page.*" is cut off/);
  assert.match(faults, /text 24 px: the control "Go to the start page" is cut off/);
  assert.doesNotMatch(faults, /390 px, text 16 px: the control/);
});

test("help, the reference and the lesson are readable on phones", async () => {
  const visitor = await visit("/help");
  await assertReadable(visitor, "help");
  await visitor.open("/reference#createGame");
  await assertReadable(visitor, "the reference");
  await visitor.open("/learn#4");
  await visitor.press("Show me");
  await assertReadable(visitor, "the lesson");
});

test("a review and its dialogs are readable on phones, with the longest names", async () => {
  const [x, o] = await Promise.all(
    [0, 1].map((n) => server.api.newPlayer({ name: longestName(n) })),
  );
  const table = await startGame(server, {}, { x, o });
  await table.play("b2 b1 b3 a1");
  await table.act("x", "resign");
  const visitor = await visit(`/analysis?game=${table.id}&review=1#2`);
  await visitor.hears("The review is ready.");
  await visitor.sees(".finding", "b1 is a blunder");
  await assertReadable(visitor, "a review");
  await visitor.open("/analysis?mode=gravity-10x10-5");
  await visitor.sees(".finding", "Best for X");
  await assertReadable(visitor, "the analysis board");
  for (const button of ["#new-board", "#open-record", "#share"]) {
    await visitor.page.locator(button).click();
    await visitor.sees("dialog");
    await assertReadable(visitor, `the dialog of ${button}`);
    await visitor.dismiss();
  }
});

// Choosing a language, and typing with an input method.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, startGame } from "../../support/games.js";
import { clientWith } from "../../support/translations.js";
import { until } from "../../support/wait.js";
import { siteForFile } from "../support.js";

const translation = (name, help, turn, more = {}) =>
  new Map(
    Object.entries({
      "language.name": name,
      "help.html.heading": help,
      "push.title.turn": turn,
      ...more,
    }),
  );
const NOUGHTS_WWW = clientWith({
  de: translation("Deutsch", "Hilfe", "Du bist dran"),
  ja: translation("日本語", "ヘルプ", "あなたの番です", {
    "errors.name_taken": "使用中の名前です",
    "game.note.watching": "観戦中です。",
    "game.note.clocks_wait": "時計は止まっています。",
  }),
});
const { server, sit, visit } = await siteForFile({ env: { NOUGHTS_WWW } });

const isIn = ({ page }, tag) =>
  until(
    () => page.evaluate((it) => document.documentElement.lang === it, tag).catch(() => false),
    `the page to be in ${tag}`,
  );

test("a choice replaces the browser's language, after Back and in the worker too", async () => {
  const visitor = await visit("/help", { locale: "ja-JP" });
  await visitor.sees("h1", "ヘルプ");
  await visitor.page.evaluate(async () => {
    await navigator.serviceWorker.register("/service-worker.js");
    await navigator.serviceWorker.ready;
  });
  // A worker that has been replaced is stopped, and would leave a question unanswered.
  const wordsOfNewestWorker = () =>
    visitor.context
      .serviceWorkers()
      .at(-1)
      ?.evaluate("sentences['push.title.turn']")
      .catch(() => "");
  await until(wordsOfNewestWorker, "the worker");

  await visitor.open("/signin");
  await visitor.page.locator("footer").getByLabel("Language").selectOption("Deutsch");
  await isIn(visitor, "de");
  await until(async () => (await wordsOfNewestWorker()) === "Du bist dran", "a new worker");

  await visitor.page.evaluate(() => history.back());
  await visitor.sees("h1", "Hilfe");

  await visitor.page.waitForLoadState();
  await visitor.press("Settings");
  await visitor.page.locator("dialog").getByLabel("Language").selectOption("English");
  await visitor.sees("h1", "Rules and help");
});

/** Types 太郎 as an input method does, and ends it with Enter as Chrome or as Safari sends that. */
async function compose({ page, context }, field, browser) {
  const devTools = await context.newCDPSession(page);
  const enter = { type: "keyDown", key: "Enter", text: "\r", windowsVirtualKeyCode: 229 };
  await field.fill("");
  await devTools.send("Input.imeSetComposition", {
    text: "たろう",
    selectionStart: 3,
    selectionEnd: 3,
  });
  if (browser === "Chrome")
    await devTools.send("Input.dispatchKeyEvent", { ...enter, windowsVirtualKeyCode: 13 });
  await devTools.send("Input.insertText", { text: "太郎" });
  if (browser === "Safari") await devTools.send("Input.dispatchKeyEvent", enter);
}

const countSubmissions = (page) =>
  page.addInitScript(() => {
    window.submissions = 0;
    addEventListener("submit", () => window.submissions++, { capture: true });
  });

test("Enter that ends a composition submits nothing, and the next Enter does", async () => {
  await server.api.newPlayer({ name: "太郎" });
  const table = await openGame(server);
  const visitor = await sit(table, "x", { locale: "ja-JP", prepare: countSubmissions });
  const link = await visitor.field("Link to this game").inputValue();
  assert.equal(link, `${table.game.url}?lang=ja`);

  const field = visitor.field("Who is inviting?");
  for (const browser of ["Chrome", "Safari"]) {
    await compose(visitor, field, browser);
    assert.equal(await field.inputValue(), "太郎");
    assert.equal(await visitor.page.evaluate("submissions"), 0, browser);
  }
  await field.press("Enter");
  await visitor.sees(".outcome", "使用中の名前です");
});

test("nor does it leave a field that has no form", async () => {
  const table = await startGame(server, { opponent: "local" });
  const visitor = await sit(table, "x");
  const field = visitor.field("Name of player X");
  for (const browser of ["Chrome", "Safari"]) {
    await compose(visitor, field, browser);
    assert.ok(await field.evaluate((it) => it === document.activeElement), browser);
  }
  await field.press("Enter");
  await table.until(({ labels }) => labels.x === "太郎");
});

test("Japanese sentences follow one another without a space", async () => {
  const table = await startGame(server, { clock: { per_move: 86_400 } });
  const watcher = await visit(`/g/${table.id}`, { locale: "ja-JP" });
  await watcher.sees("main", "観戦中です。時計は止まっています。");
});

test("a cell's facts are parted by commas, in a language whose lists end in 'and' too", async () => {
  const table = await startGame(server);
  const { page } = await visit(`/g/${table.id}`, { locale: "de-DE" });
  assert.equal(await page.locator("[data-cell=a1]").getAttribute("aria-label"), "a1, empty");
});

test("a Japanese cell's facts and its value are joined by Japanese commas", async () => {
  const visitor = await visit("/analysis?mode=classic", { locale: "ja-JP" });
  await visitor.has('[data-cell=b2][aria-label="b2、empty、draws"]');
});

// A tap never lands on a control that took another's place.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, startGame, X_WINS } from "../support/games.js";
import { phone, siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

const ON_A_PHONE = { ...phone(390, 844), prepare: (page) => page.clock.install() };

/** Stops the page's time, so that what follows is as quick as a double tap on any machine. */
async function stopTime({ page }) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

/** Runs `touch`, and waits for its click, which the browser makes only after the touch has ended. */
async function untilClick({ page }, touch) {
  const before = await page.evaluate(() => window.pressed.length);
  await touch();
  await page.waitForFunction((count) => window.pressed.length > count, before);
}

/** A function that taps where a control is now, whatever is there by then. It needs `notePresses`. */
async function aimAt(visitor, control) {
  const { x, y, width, height } = await control.boundingBox();
  const touch = () => visitor.page.touchscreen.tap(x + width / 2, y + height / 2);
  return () => untilClick(visitor, touch);
}

/** The names of the controls that are pressed from now on. */
async function notePresses({ page }) {
  await page.evaluate(() => {
    window.pressed = [];
    const note = ({ target }) => window.pressed.push(target.closest("a, button")?.textContent);
    addEventListener("click", note, true);
  });
  return async () => (await page.evaluate(() => window.pressed)).filter(Boolean);
}

test("a double tap on Join does not cancel the game, but a later tap does", async () => {
  const table = await openGame(server);
  const guest = await visit(`/g/${table.id}`, ON_A_PHONE);
  const pressed = await notePresses(guest);
  await stopTime(guest);
  await guest.button("Join").tap();
  // This part comes last. A button that it moved would be guarded afresh.
  await guest.sees(".reactions");
  const tap = await aimAt(guest, await guest.sees("button", "Cancel game"));
  await tap();
  assert.deepEqual(await pressed(), ["Join"]);

  await guest.page.clock.runFor(1000);
  await tap();
  await guest.sees(".status", "Game called off");
});

test("a double tap on Rematch stays for the rematch", async () => {
  const table = await startGame(server);
  await table.play(X_WINS);
  const x = await sit(table, "x", ON_A_PHONE);
  const pressed = await notePresses(x);
  await stopTime(x);
  const tap = await aimAt(x, x.button("Rematch"));
  await tap();
  await x.sees(".offer", "You offered another game");
  await tap();
  assert.deepEqual(await pressed(), ["Rematch", "Rematch"]);
  await table.act("o", "rematch");
  await x.arrives(table.id);
});

test("a tap meant for a takeback's Accept does not accept the draw that took its place", async () => {
  const table = await startGame(server);
  await table.play("b2 a1");
  await table.act("o", "takeback");
  const x = await sit(table, "x", ON_A_PHONE);
  const pressed = await notePresses(x);
  await stopTime(x);
  const tap = await aimAt(x, x.button("Accept"));
  await table.decline("o", "takeback");
  await table.act("o", "draw");
  await x.sees(".offer", "offers a draw");
  await tap();
  assert.deepEqual(await pressed(), []);
  assert.equal((await table.read()).status, "playing");
});

test("a double tap neither works the dialog that it opens, nor closes it", async () => {
  const visitor = await visit("/", ON_A_PHONE);
  const pressed = await notePresses(visitor);
  await stopTime(visitor);
  await untilClick(visitor, () => visitor.button("Play the bot").tap());
  for (const control of [visitor.field("This device"), visitor.button("Start game")])
    await (await aimAt(visitor, control))();
  await untilClick(visitor, () => visitor.page.touchscreen.tap(2, 2));
  assert.deepEqual(await pressed(), ["Play the bot"]);
  assert.ok(await visitor.field("Bot").isChecked());

  await visitor.page.clock.runFor(1000);
  await visitor.page.touchscreen.tap(2, 2);
  await visitor.lacks("dialog");
});

test("a double tap that closes a dialog plays no move on the board beneath", async () => {
  const table = await startGame(server);
  await table.play("a1 a2");
  const x = await sit(table, "x", ON_A_PHONE);
  await x.press("Resign");
  await x.button("Cancel").tap({ trial: true });
  await notePresses(x);
  await stopTime(x);
  await untilClick(x, () => x.button("Cancel").tap());
  await (await aimAt(x, x.cell("b2")))();
  await x.page.clock.resume();
  await x.play("c3");
  assert.deepEqual((await table.until(({ ply }) => ply > 2)).moves, ["a1", "a2", "c3"]);
});

test("a double tap on Settings opens one dialog, however slowly its code comes", async () => {
  const visitor = await visit("/help");
  await visitor.button("Settings").evaluate((button) => [button.click(), button.click()]);
  await visitor.sees("dialog");
  assert.equal(await visitor.count("dialog"), 1);
});

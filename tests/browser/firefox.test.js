// A browser other than Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame } from "../support/games.js";
import { serverForFile } from "../support/server.js";
import { until } from "../support/wait.js";
import { launchFirefox } from "./firefox.js";

const server = await serverForFile();

test("in Firefox a newcomer joins by a link, sees the board, wins, and stays signed in", async (t) => {
  const table = await openGame(server, { clock: { per_move: 600 } });
  const firefox = await launchFirefox(t);
  await firefox.open(table.game.url);
  await firefox.click(".waiting [type=submit]");
  await table.until(({ status }) => status === "playing");

  for (const [theirs, ours] of [
    ["a2", "a1"],
    ["a3", "b2"],
    ["b1", "c3"],
  ]) {
    const { ply } = await table.play(theirs);
    await firefox.sees(`[data-cell="${theirs}"][aria-label*=", X"]`);
    await firefox.click(`[data-cell="${ours}"]`);
    await table.until((game) => game.ply > ply);
  }
  await firefox.sees(".headline", "You win!");

  const { size, colours } = await firefox.evaluate(() => {
    const styleOf = (selector) => getComputedStyle(document.querySelector(`.board ${selector}`));
    const { width, height } = document.querySelector(".board").getBoundingClientRect();
    const colours = [styleOf(".panel").fill, styleOf(".mark.x").stroke, styleOf(".mark.o").stroke];
    return { size: [width, height].map(Math.round), colours };
  });
  assert.ok(size[0] > 300 && size[0] === size[1], `The board is ${size}.`);
  assert.equal(new Set(colours.filter((colour) => colour.startsWith("rgb"))).size, 3, `${colours}`);

  await firefox.open(server.url);
  await firefox.sees("#own-name", table.game.players.o.name);
  // The game could have been played by polling, so this shows that a socket works too.
  await firefox.evaluate(() => {
    window.socket = new WebSocket(`ws://${location.host}/api/ws`);
  });
  await until(
    () => firefox.evaluate(() => window.socket.readyState === WebSocket.OPEN),
    "a socket",
  );
  assert.deepEqual(firefox.faults, []);
});

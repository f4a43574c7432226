// Each game's board, and boards on small screens.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame, X_WINS } from "../support/games.js";
import { phone, siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

/** A game on one device, with some moves made. */
async function localGame(mode, moves, x) {
  const table = await startGame(server, { mode, opponent: "local" }, { x });
  if (moves) await table.play(moves);
  return table;
}

const boxOf = (visitor, selector) => visitor.page.locator(selector).boundingBox();

/**
 * The cells whose centres lie within a drawn shape's box, with commas between shapes. It finds and
 * measures in one step, since each message from the server draws a preview anew.
 */
const cellsUnder = ({ page }, selector) =>
  page.evaluate((selector) => {
    const under = (shape) => {
      const { left, right, top, bottom } = shape.getBoundingClientRect();
      const inside = ({ x, y, width, height }) =>
        Math.abs(x + width / 2 - (left + right) / 2) <= (right - left) / 2 + 1 &&
        Math.abs(y + height / 2 - (top + bottom) / 2) <= (bottom - top) / 2 + 1;
      return [...document.querySelectorAll("[data-cell]")]
        .filter((cell) => inside(cell.getBoundingClientRect()))
        .map((cell) => cell.dataset.cell)
        .join(" ");
    };
    return [...document.querySelectorAll(selector)].map(under).join(", ");
  }, selector);

test("Ultimate lights the board in play, and previews where a move sends the opponent", async () => {
  const player = await sit(await localGame("ultimate", "f6"), "x");
  assert.equal(await cellsUnder(player, ".panel.lit"), "g9 h9 i9 g8 h8 i8 g7 h7 i7");
  assert.equal(await cellsUnder(player, ".highlight.last"), "f6");
  await player.cell("g7").hover();
  assert.equal(await cellsUnder(player, ".destination"), "a3 b3 c3 a2 b2 c2 a1 b1 c1");
  await player.cell("h8").focus();
  assert.equal(await cellsUnder(player, ".destination"), "d6 e6 f6 d5 e5 f5 d4 e4 f4");
  assert.match(await player.cell("h8").getAttribute("aria-label"), /sends to the centre board/);
});

test("a won board is struck through and marked large, and sending there frees the choice", async () => {
  const player = await sit(await localGame("ultimate", "b9 d9 c9 g9"), "x");
  await player.cell("a9").hover();
  await player.has(".destination[data-board=any]");
  await player.play("a9");
  await player.hears("The top left board is won by X");
  assert.equal(await cellsUnder(player, ".line.local"), "a9 b9 c9");
  assert.match(await cellsUnder(player, '.mark[data-key="x 0"]'), /b8/);
  assert.equal(await player.count(".panel.lit"), 8);
  assert.equal(await player.count("[data-cell][aria-disabled=false]"), 70);
  await player.sees(".status", "any open board");
});

test("the winning line covers the whole run, and the winning screen leaves it in view", async () => {
  const table = await localGame("gomoku", "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9");
  const player = await sit(table, "x");
  await player.play("f8");
  assert.equal(await cellsUnder(player, ".line.win"), "c8 d8 e8 f8 g8 h8");
  await player.sees(".status", "Player X wins");
  for (const cell of ["a1", "f8", "o15"]) await player.cell(cell).hover({ trial: true });
});

test("a line made with the last cell is a win", async () => {
  const player = await sit(await localGame("classic", "a3 b3 c3 a2 b2 c2 b1 a1"), "x");
  await player.play("c1");
  await player.sees(".status", "Player X wins");
});

test("gravity shows where a mark will land, and a click anywhere in the column plays it", async () => {
  const player = await sit(await localGame("gravity", "d1"), "x");
  await player.cell("d6").hover();
  assert.equal(await cellsUnder(player, ".ghost .mark"), "d2");
  await player.cell("d6").click();
  await player.seesCell("d2", "O");
  await player.cell("d1").click();
  await player.seesCell("d3", "X");
});

test("Qubic's winning line is picked out on each of its four layers", async () => {
  const table = await localGame("qubic", "1:a4 1:c2 2:b3 2:d4 3:c2 4:a2");
  const player = await sit(table, "x", phone(320, 568));
  await player.cell("4:d1").tap();
  await player.has(".line.win");
  for (const cell of ["1:a4", "2:b3", "3:c2", "4:d1"]) {
    assert.equal(await cellsUnder(player, `.highlight[data-key="last ${cell}"]`), cell);
  }
});

test("Vanishing fades the mark that goes next, and then takes it away", async () => {
  const player = await sit(await localGame("vanishing", "a3 b2 c1 b3 b1 a1"), "x");
  assert.equal(await cellsUnder(player, ".mark.x.fading"), "a3");
  await player.seesCell("a3", "X, vanishes next");
  await player.play("c3");
  await player.seesCell("a3", "empty");
  assert.equal(await cellsUnder(player, ".mark.x.fading"), "c1");
});

test("Misère says that a line loses, before and after", async () => {
  const player = await sit(await localGame("misere", "a3 b2 b3 a1"), "x");
  await player.sees(".status", "3 in a row loses");
  await player.play("c3");
  await player.sees(".status", /Player O wins.*Player X made a line/s);
});

test("each game says what is special about it, and cells are labelled by default", async () => {
  const first = await localGame("gravity");
  const player = await sit(first, "x");
  await player.sees(".status", "fall down their column");
  await player.sees(".board .coordinates", "654321abcdefg");
  for (const [mode, hint] of [
    ["vanishing", "Three marks each"],
    ["qubic", "layers stack"],
  ]) {
    await player.open(`/g/${(await localGame(mode, "", first.x)).id}`);
    await player.sees(".status", hint);
  }
});

/** How light a shape's fill is, from 0 to 1. */
async function lightness(visitor, selector) {
  const shape = visitor.page.locator(selector).first();
  const fill = await shape.evaluate((it) => getComputedStyle(it).fill);
  const [red, green, blue] = fill.match(/\d+/g).map(Number);
  return (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255;
}

const changeSettings = ({ page }, settings) =>
  page.evaluate((text) => {
    localStorage.setItem("noughts.settings", text);
    dispatchEvent(new Event("storage"));
  }, JSON.stringify(settings));

test("gomoku has numbered stones on the lines, the first mover's black, in every theme", async () => {
  const table = await startGame(server, { mode: "gomoku", opponent: "local", first: "o" });
  await table.play("h8 i9");
  const player = await sit(table, "x");
  assert.equal(await cellsUnder(player, ".lattice").then((cells) => cells.split(" ").length), 225);
  assert.equal(await cellsUnder(player, ".star"), "d12, l12, d4, l4, h8");
  await player.sees(".mark.o .number", "1");
  await player.sees(".mark.x .number", "2");
  for (const theme of ["light", "dark"]) {
    for (const board of ["paper", "tiles", "chalk"]) {
      await changeSettings(player, { theme, board });
      const shapes = [".mark.o circle", ".board .panel", ".mark.x circle"];
      const [black, wood, white] = await Promise.all(shapes.map((it) => lightness(player, it)));
      assert.ok(black + 0.15 < wood && wood + 0.15 < white, `${theme} ${board}`);
    }
  }
  await changeSettings(player, { pieces: "marks" });
  assert.deepEqual([await player.count(".star"), await player.count(".mark.x path")], [0, 2]);
});

test("gravity has solid discs, which differ by their signs", async () => {
  const player = await sit(await localGame("gravity", "d e"), "x");
  const parts = [".mark circle", ".mark.x path", ".mark.o path"];
  assert.deepEqual(await Promise.all(parts.map((it) => player.count(`.board ${it}`))), [2, 2, 1]);
});

test("a large board's thumbnail shows its stones at a size that can be seen", async () => {
  const table = await localGame("grid-20x20-6", "j10 k11 l10");
  const visitor = await visit("/", { as: table.x, ...phone(390, 844) });
  const stone = await visitor.sees(`a[href="/g/${table.id}"] .mark.x circle`);
  assert.ok((await stone.boundingBox()).width >= 5);
});

test("on one device both players can type a name, undo and restart", async () => {
  const table = await localGame("classic");
  const player = await sit(table, "x");
  await player.field("Name of player X").fill("Ada");
  await player.field("Name of player O").fill("Lin");
  await player.play("b2");
  await player.sees(".status", "Lin to move");
  await player.press("Undo");
  await player.sees(".status", "Ada to move");
  await player.play("a1");
  await player.press("Restart");
  await player.page.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  const second = await player.arrives(table.id);
  await player.play(X_WINS);
  await player.sees(".status", "Lin wins");
  await player.press("Play again");
  await player.arrives(second);
  await player.sees(".series", "Ada 0 – 1 Lin");
});

test("Restart asks first, and a game on one device can be discarded", async () => {
  const table = await localGame("classic", "b2 a1 c3");
  const player = await sit(table, "x");
  await player.press("Restart");
  await player.press("Cancel");
  await player.press("Discard");
  await player.page.getByRole("dialog").getByRole("button", { name: "Discard" }).click();
  await player.sees(".status", "You called it off");
  assert.equal((await table.read()).rematch, null);
});

test("on a 360 px phone, 15x15 takes one tap to preview and another to play", async () => {
  const table = await localGame("gomoku");
  const player = await sit(table, "x", phone(360, 740));
  await player.cell("g7").tap();
  await player.cell("h8").tap();
  await player.sees(".status", "Tap h8 again");
  assert.equal(await cellsUnder(player, ".ghost .mark"), "h8");
  await player.cell("h8").tap();
  await player.seesCell("h8", "X");
  assert.deepEqual((await table.read()).moves, ["h8"]);
});

test("with a mouse one click plays, however small the cells", async () => {
  const viewport = { width: 360, height: 740 };
  const player = await sit(await localGame("gomoku"), "x", { viewport });
  await player.cell("h8").click();
  await player.seesCell("h8", "X");
});

test("every board is wholly in view with square cells, at any size and either way up", async () => {
  const first = await localGame("classic");
  const player = await sit(first, "x");
  const screens = [
    [320, 568],
    [390, 844],
    [568, 320],
    [844, 390],
    [768, 1024],
    [1280, 720],
  ];
  for (const mode of ["ultimate", "gomoku", "gravity", "qubic", "grid-20x3-5", "grid-3x20-5"]) {
    await player.open(`/g/${(await localGame(mode, "", first.x)).id}`);
    for (const [width, height] of screens) {
      await player.page.setViewportSize({ width, height });
      const where = `${mode} at ${width}x${height}`;
      const board = await boxOf(player, ".board");
      const cell = await boxOf(player, "[data-cell] >> nth=0");
      assert.ok(board.x >= 0 && board.x + board.width <= width, where);
      assert.ok(board.y >= 0 && board.y + board.height <= height, where);
      assert.ok(Math.max(board.width, board.height) > 0.55 * Math.min(width, height), where);
      assert.ok(Math.abs(cell.width - cell.height) < 0.5, where);
      await player.assertFitsWidth(where);
    }
  }
});

test("all of a game's buttons fit the narrowest screens", async () => {
  const table = await startGame(server, { clock: { per_move: 600 } });
  const { id } = await table.x.post("/api/games", { opponent: "bot" });
  const player = await sit(table, "x");
  for (const path of [`/g/${table.id}`, `/g/${id}`, "/analysis", "/learn"]) {
    await player.open(path);
    for (const [width, height] of [
      [320, 568],
      [568, 320],
    ]) {
      await player.page.setViewportSize({ width, height });
      await player.assertFitsWidth(`${path} at ${width}x${height}`);
    }
  }
});

test("the board is square at 320 px, and stays put from the invitation to the result", async () => {
  const x = await server.api.newPlayer({ name: "Wolfeschlegelsteinhausen" });
  const { id } = await x.post("/api/games", { mode: "classic", clock: { per_move: 600 } });
  const host = await sit({ id, x }, "x", phone(320, 568));
  const start = await boxOf(host, ".board");
  assert.equal(Math.round(start.width), Math.round(start.height));

  const o = await server.api.newPlayer();
  await o.post(`/api/games/${id}/join`);
  const buttons = new Set();
  for (const [ply, move] of X_WINS.split(" ").entries()) {
    await [x, o][ply % 2].post(`/api/games/${id}/moves`, { move });
    await host.seesCell(move, "XO"[ply % 2]);
    assert.deepEqual(await boxOf(host, ".board"), start);
    buttons.add((await boxOf(host, ".actions")).y);
  }
  assert.equal(buttons.size, 1);
  const rematch = await host.button("Rematch").boundingBox();
  assert.ok(rematch.y + rematch.height <= 568);
});

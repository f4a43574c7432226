// Other programs' records on the analysis board.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertReadable } from "./overlap.js";
import { siteForFile } from "./support.js";

const { visit } = await siteForFile();

/** Drops or pastes a text on the page, as a file if it has a name. */
const bring = (visitor, type, text, name) =>
  visitor.page.evaluate(
    ([type, text, name]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      const Event = type === "drop" ? DragEvent : ClipboardEvent;
      document.querySelector(".board").dispatchEvent(new Event(type, options));
    },
    [type, text, name],
  );

test("a dropped SGF library shows its players, result and notes, and another rule", async () => {
  const visitor = await visit("/analysis");
  const head = "(;GM[4]SZ[15]PB[<b>Ada</b>]PW[Lin]RE[W+R]DT[2003-10-07];B[hh](;W[ig])";
  await bring(visitor, "drop", `${head}${"(;W[aa]C[天元])".repeat(5000)})`, "library.sgf");
  await visitor.sees(".opened .players", "<b>Ada</b> (Black) vs Lin (White)");
  await visitor.sees(".opened .facts", /White won by resignation · .*2003/);
  await visitor.sees(".opened .notes", "Only its first branch was read.");
  await visitor.sees(".opened .notes", "read as Gomoku");
  await visitor.assertAccessible("an opened record");
  await assertReadable(visitor, "an opened record");

  await visitor.page.getByLabel("Read as").selectOption("Renju");
  await visitor.sees("#new-board", "Renju");
  await visitor.play("a1");
  await visitor.page.reload();
  await visitor.sees(".opened .players", "Lin");
  await visitor.press("Main line");
  await visitor.seesCell("a1", "empty");
});

test("a paste with two readings says which was taken, and switches", async () => {
  const visitor = await visit("/analysis");
  await bring(visitor, "paste", "A1 A3");
  await visitor.sees(".opened .notes", "also work as “Board and cell (55 51)”");
  await visitor.seesCell("a3", "O");
  await visitor.page.getByLabel("Read as").selectOption("Ultimate: Board and cell (55 51)");
  await visitor.seesCell("c9", "O");
  await visitor.back();
  await visitor.seesCell("a3", "O");
  assert.equal(await visitor.page.getByLabel("Read as").inputValue(), "Ultimate: Cells (e5 d4)");
});

test("a paste that is refused stays in the dialog, with its cause", async () => {
  const visitor = await visit("/analysis");
  await bring(visitor, "paste", "(;GM[4]\n;B[hh];B[ii])");
  await visitor.sees("dialog", "Line 2: One side moves twice in a row.");
  assert.match(await visitor.field("Record or moves").inputValue(), /^\(;GM/);
  await bring(visitor, "drop", "4453", "game.txt");
  await visitor.seesCell("c1", "O");
});

test("the board's moves are copied or downloaded in another notation", async () => {
  const visitor = await visit("/analysis?mode=renju&moves=h8i9");
  await visitor.press("Share");
  await visitor.page.getByLabel("The moves as").selectOption("SGF");
  assert.match(await visitor.field("The moves").inputValue(), /RU\[Renju].*;B\[hh];W\[ig]\)$/s);
  await visitor.assertAccessible("the notations");
  await assertReadable(visitor, "the notations");

  const [download] = await Promise.all([
    visitor.page.waitForEvent("download"),
    visitor.page.getByRole("link", { name: "Download" }).click(),
  ]);
  assert.equal(download.suggestedFilename(), "noughts-renju.sgf");
  assert.match(readFileSync(await download.path(), "utf8"), /;W\[ig]\)\n$/);
});

// Every page and dialog in a made-up language that is longer than English and runs from the right.
import assert from "node:assert/strict";
import { test } from "node:test";
import { clientFiles } from "../../support/client-files.js";
import { clientWith, PSEUDO, pseudoSentences } from "../../support/translations.js";
import { faultsAsItStands } from "../overlap.js";
import { phone, siteForFile } from "../support.js";
import { readTexts, serverArguments, walkThrough } from "./scenes.js";

const env = { NOUGHTS_WWW: clientWith({ [PSEUDO]: pseudoSentences() }) };
const site = await siteForFile({ env, args: serverArguments() });

/** All but the site's name, its address and a tournament's code. A cell has only one letter. */
const hasEnglish = (text) =>
  /[a-z]{2}/i.test(text.replace(/Noughts|\S*127\.0\.0\.1\S*|^[A-Z\d]{3} ?[A-Z\d]{3}$/g, ""));

/** Runs in the page. A dialog that was closed may not have left it yet. */
const findDialog = () => document.querySelector("dialog[open]")?.getAttribute("aria-labelledby");

/** Runs in the page. Column a must be on the left, under the pointer and in the drawing. */
function findMirrored() {
  const leftOf = (element) => element.getBoundingClientRect().left;
  const [a, b] = ["a1", "b1"].map((cell) => document.querySelector(`[data-cell="${cell}"]`));
  const drawings = [...document.querySelectorAll(".drawing")].filter((it) => it.checkVisibility());
  const isMirrored = (it) => it.getScreenCTM().a < 0 || getComputedStyle(it).direction !== "ltr";
  return {
    boards: drawings.length,
    faults: [
      ...(a && leftOf(a) >= leftOf(b) ? ["a1 is right of b1"] : []),
      ...drawings.filter(isMirrored).map(() => "a drawing is mirrored"),
    ],
  };
}

test("no layout breaks at 320 px, no English is left, and no board is mirrored", async () => {
  const faults = [];
  const seen = new Set();
  let boards = 0;
  await walkThrough(site, { locale: PSEUDO, ...phone(320, 568) }, async ({ page }, file, name) => {
    seen.add(file);
    seen.add(await page.evaluate(findDialog));
    const mirrored = await page.evaluate(findMirrored);
    boards += mirrored.boards;
    const found = [
      ...((await page.evaluate(() => document.dir)) === "rtl" ? [] : ["it runs from the left"]),
      ...(await page.evaluate(readTexts)).filter(hasEnglish).map((text) => `English: ${text}`),
      ...(await faultsAsItStands(page)),
      ...mirrored.faults,
    ];
    faults.push(...found.map((fault) => `${file} ${name}: ${fault}`));
  });
  assert.ok(faults.length === 0, `\n${faults.join("\n")}`);
  assert.ok(boards > 0);

  const all = clientFiles(".html").flatMap(({ name, text }) => [
    ...(name.includes("/") ? [] : [name]),
    ...[...text.matchAll(/<dialog[^>]*aria-labelledby="(.*?)"/g)].map((match) => match[1]),
  ]);
  const missed = all.filter((name) => !seen.has(name));
  assert.deepEqual(missed, ["reference.html"], "Add each page and dialog to scenes.js.");
});

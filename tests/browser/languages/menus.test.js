// A menu shows the whole of each choice. Its text is no node of the page, so overlap.js misses it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, siteForFile } from "../support.js";

const { visit } = await siteForFile();

/** Runs in the page. The choices that are too wide for their menu, which holds two lines at most. */
function findClipped(menus) {
  const isClipped = (menu, option) => {
    const copy = menu.cloneNode();
    copy.append(option.cloneNode(true));
    Object.assign(copy.style, { position: "absolute", width: "max-content" });
    menu.after(copy);
    const needed = copy.offsetWidth;
    copy.remove();
    const lines = getComputedStyle(menu).whiteSpace === "normal" ? 2 : 1;
    return needed > lines * menu.offsetWidth + 1;
  };
  return menus.flatMap((menu) =>
    [...menu.options].filter((option) => isClipped(menu, option)).map(({ text }) => text),
  );
}

test("no choice of a menu is cut short at 320 px, in German", async () => {
  const visitor = await visit("/leaderboard", { locale: "de", ...phone(320, 568) });
  const { page } = visitor;
  const clippedOnceThereIs = async (option) => {
    await page.locator(option).first().waitFor({ state: "attached" });
    return page.locator("select:visible").evaluateAll(findClipped);
  };
  const clipped = await clippedOnceThereIs("option[value=ultimate-most]");

  await visitor.open("/tournaments");
  clipped.push(...(await clippedOnceThereIs("#new-tournament [name=clock] option")));

  await visitor.open("/analysis?mode=ultimate");
  await visitor.sees("[data-cell]");
  await page.locator("#open-record").click();
  await page.locator("dialog textarea").fill("a1 a3");
  await page.locator("dialog [type=submit]").click();
  await visitor.sees(".opened select");
  clipped.push(...(await clippedOnceThereIs(".opened option")));
  assert.deepEqual(clipped, []);
});

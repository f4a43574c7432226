// Checks that a page stays readable on phones: no two texts overlap, and nothing is cut off.
import assert from "node:assert/strict";

/** As many of the widest letter as a name may have. Each number from 0 to 9 gives another. */
export const longestName = (number = 0) => `${"W".repeat(LONGEST_NAME - 1)}${number}`;
const LONGEST_NAME = 24;

const USUAL_TEXT_PX = 16;
const SCREENS = [
  { width: 320, height: 568, textPx: USUAL_TEXT_PX },
  { width: 390, height: 844, textPx: USUAL_TEXT_PX },
  { width: 390, height: 844, textPx: 24 },
];

/** Runs in the page, and describes each fault of its layout. */
function findFaults() {
  const SLACK_PX = 1.5;
  const SHORTEST_NAME_EM = 3;
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const width = document.documentElement.clientWidth;
  const faults = new Set();

  const lineOf = (element) => (element ? [element, ...lineOf(element.parentElement)] : []);
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    lineOf(element)
      .map((it) => getComputedStyle(it))
      .every(({ display, clipPath }) => display !== "none" && clipPath !== "inset(50%)");
  /** What floats above the page may cover the page's text. */
  const layerOf = (element) =>
    lineOf(element).find((it) => /fixed|sticky/.test(getComputedStyle(it).position));

  /** The part of `rect` that shows, and whether the rest is lost rather than a scroll away. */
  function clip({ left, right, top, bottom }, element) {
    let [isCut, scrolls] = [false, false];
    const layer = layerOf(element);
    for (const holder of lineOf(element)) {
      const { overflowX, display } = getComputedStyle(holder);
      if (overflowX !== "visible" && display !== "inline") {
        const box = holder.getBoundingClientRect();
        const lost = Math.max(
          box.left - left,
          right - box.right,
          box.top - top,
          bottom - box.bottom,
        );
        scrolls ||= /auto|scroll/.test(overflowX);
        isCut ||= !scrolls && lost > SLACK_PX;
        [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
        [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
      }
      if (holder === layer) break;
    }
    isCut ||= !scrolls && (left < -SLACK_PX || right > width + SLACK_PX);
    return { left, right, top, bottom, isCut, layer };
  }

  const CONTROLS = "button, .button, select, input, textarea, summary, .choice label";
  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [element, words] = [node.parentElement, `"${node.data.trim().slice(0, 30)}"`];
    if (!node.data.trim() || !isShown(element)) continue;
    const em = Number.parseFloat(getComputedStyle(element).fontSize);
    const isName = element.closest("[dir=auto], bdi");
    const control = element.closest(CONTROLS)?.getBoundingClientRect();
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { left, right, top, height } of range.getClientRects()) {
      // A line's box is taller than its letters, and may overlap the next.
      const line = { left, right, top: top + 0.2 * height, bottom: top + 0.8 * height };
      const shown = clip(line, element);
      if (shown.isCut && !(isName && shown.right - shown.left >= SHORTEST_NAME_EM * em))
        faults.add(`${words} is cut off`);
      if (shown.right <= shown.left || shown.bottom <= shown.top) continue;
      if (control && Math.max(control.left - shown.left, shown.right - control.right) > SLACK_PX)
        faults.add(`${words} spills out of its control`);
      texts.push({ ...shown, node, words });
    }
  }

  for (const [index, a] of texts.entries()) {
    for (const b of texts.slice(0, index)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (a.node !== b.node && a.layer === b.layer && Math.min(across, down) > SLACK_PX)
        faults.add(`${a.words} overlaps ${b.words}`);
    }
  }
  for (const control of [...root.querySelectorAll(CONTROLS)].filter(isShown)) {
    if (clip(control.getBoundingClientRect(), control).isCut)
      faults.add(
        `the control "${control.ariaLabel ?? (control.name || control.textContent)}" is cut off`,
      );
  }
  const scroller = root === document.body ? document.documentElement : root;
  if (scroller.scrollWidth > scroller.clientWidth) faults.add("it scrolls sideways");
  return [...faults];
}

/**
 * Looks at the page as it stands, or at its open dialog: 320 px wide, 390 px wide, and with text
 * half as large again. Only a name, which is in a `[dir=auto]` or `<bdi>`, may be cut short.
 */
export async function layoutFaults({ page, context }) {
  const before = page.viewportSize();
  const session = await context.newCDPSession(page);
  const show = async ({ width, height, textPx }) => {
    await session.send("Page.setFontSizes", { fontSizes: { standard: textPx } });
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const faults = [];
  for (const screen of SCREENS) {
    await show(screen);
    const where = `${screen.width} px, text ${screen.textPx} px`;
    faults.push(...(await page.evaluate(findFaults)).map((fault) => `${where}: ${fault}`));
  }
  await show({ ...before, textPx: USUAL_TEXT_PX });
  return faults;
}

/** The same at the size that the page has now. */
export const faultsAsItStands = (page) => page.evaluate(findFaults);

export async function assertReadable(visitor, what) {
  const faults = await layoutFaults(visitor);
  assert.ok(faults.length === 0, `On ${what}:\n${faults.join("\n")}`);
}

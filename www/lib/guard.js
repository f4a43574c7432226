/**
 * Keeps a tap from landing on a control that it was not aimed at. A control that ends something or
 * leaves the page ignores the pointer for a moment after it appears or moves, so the second half
 * of a double tap does nothing. It also keeps a key that was meant for an input method from the page.
 */

import { findAll } from "./dom.js";

const GUARDED = "a.button, .button.danger, [data-guard]";
const SETTLE_MS = 600;
/** A control that shifts by less than this is still where it was aimed at. */
const SHIFT_PX = 16;
const COMPOSING_CODE = 229;

/** @type {Map<HTMLElement, DOMRect>} where each visible control was last seen */
let places = new Map();
/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();

/**
 * Makes an element, and all that it holds, ignore the pointer for a moment.
 * @param {HTMLElement} control
 */
export function settle(control, ms = SETTLE_MS) {
  control.style.pointerEvents = "none";
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.style.removeProperty("pointer-events"), ms),
  );
}

/**
 * Whether a control now covers ground that it did not.
 * @param {DOMRect} now
 * @param {DOMRect} [was]
 */
const hasSpread = (now, was) =>
  !was ||
  Math.max(was.left - now.left, now.right - was.right, was.top - now.top, now.bottom - was.bottom) >
    SHIFT_PX;

function measure() {
  places = new Map();
  for (const control of findAll(document, GUARDED)) {
    const place = control.getBoundingClientRect();
    if (place.width > 0) places.set(control, place);
  }
}

function settleWhatMoved() {
  const before = places;
  measure();
  for (const [control, place] of places) if (hasSpread(place, before.get(control))) settle(control);
}

/**
 * Enter that ends a composition submits nothing. Safari has ended the composition by the time that
 * it sends the key, and only the code tells.
 * @param {KeyboardEvent} event
 */
function leaveToInputMethod(event) {
  if (event.key !== "Enter" || !(event.isComposing || event.keyCode === COMPOSING_CODE)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Guards every link button, dangerous button and `[data-guard]` that the page has or will have. */
export function startGuard() {
  new MutationObserver(settleWhatMoved).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "class", "open"],
  });
  addEventListener("keydown", leaveToInputMethod, { capture: true });
  // What the visitor has moved is no surprise to them.
  addEventListener("scroll", measure, { capture: true, passive: true });
  addEventListener("resize", measure);
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const control of places.keys()) settle(control);
  });
  settleWhatMoved();
}

/**
 * Guards a button, and runs `task` when it is pressed, unless the last one is still running.
 * @param {HTMLElement} button
 * @param {() => Promise<unknown>} task
 */
export function onPress(button, task) {
  let running = false;
  button.dataset.guard = "";
  button.addEventListener("click", async () => {
    if (running) return;
    running = true;
    try {
      await task();
    } finally {
      running = false;
    }
  });
}

/**
 * For a control that stays in its place but does something else each time it is pressed. The second
 * half of a double tap does not count.
 * @param {HTMLElement} control
 * @param {(event: MouseEvent) => void} act
 */
export function onSingleTap(control, act) {
  control.addEventListener("click", (event) => event.detail < 2 && act(event));
}

/**
 * Goes to another page. It resolves only if Back returns to this one, so a task that awaits it
 * cannot be started again while the browser is on its way.
 * @param {string} url
 */
export function leaveFor(url) {
  location.assign(url);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

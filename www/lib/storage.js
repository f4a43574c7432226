/** Text that outlives a page. Where the browser blocks storage, nothing is kept and nothing fails. */

/** @typedef {"localStorage" | "sessionStorage"} Area shared by all tabs, or one tab's own */

/**
 * @param {string} key
 * @param {Area} area
 */
export function readStored(key, area = "localStorage") {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} text null removes it
 * @param {Area} area
 */
export function writeStored(key, text, area = "localStorage") {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
  } catch {
    // The caller goes on without it.
  }
}

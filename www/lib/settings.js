/** This browser's preferences. The names and values are those of the settings form. */

import { Store } from "./store.js";

const KEY = "noughts.settings";
const DEFAULTS = {
  theme: "auto",
  board: "paper",
  confirm: "auto",
  pieces: "auto",
  numbers: true,
  coordinates: true,
  reactions: true,
  sound: false,
};

/** @returns {typeof DEFAULTS} */
function read() {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

export const settings = new Store(read());

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  settings.set({ ...settings.value, ...changes });
  try {
    localStorage.setItem(KEY, JSON.stringify(settings.value));
  } catch {
    // Storage is blocked, so the change lasts as long as this page.
  }
}

addEventListener("storage", () => settings.set(read()));

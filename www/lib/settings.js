/** This browser's preferences. The names and values are those of the settings form. */

import { readStored, writeStored } from "./storage.js";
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
    return { ...DEFAULTS, ...JSON.parse(readStored(KEY) ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

export const settings = new Store(read());

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  settings.set({ ...settings.value, ...changes });
  writeStored(KEY, JSON.stringify(settings.value));
}

addEventListener("storage", () => settings.set(read()));

/** Time left, and how to write it. The device's date and time play no part. */

import { language, t } from "../lib/words.js";

const TENTHS = new Intl.NumberFormat(language, { minimumFractionDigits: 1 });

/** @type {[seconds: number, name: string][]} */
const UNITS = [
  [86400, "days"],
  [3600, "hours"],
  [60, "minutes"],
];

/**
 * @param {Clock} clock
 * @param {Mark} mark
 * @param {number} elapsedMs since the server sent the clock
 */
export const timeLeftMs = (clock, mark, elapsedMs) =>
  Math.max(
    0,
    clock[`${mark}_ms`] - (clock.running === mark ? Math.max(0, elapsedMs - clock.paused_ms) : 0),
  );

/**
 * A tenth of the allowance, but ten seconds at least, unless that would be most of it.
 * @param {ClockSettings} clock
 */
export function lowTimeMs({ per_move, initial }) {
  const allowanceMs = (per_move ?? initial ?? 0) * 1000;
  return Math.min(allowanceMs / 3, Math.max(10_000, allowanceMs / 10));
}

/**
 * A clock's face: "2d 5h", "1:05:00", "4:07" or, near the end, "0:08.3".
 * @param {number} ms
 */
export function clockFace(ms) {
  if (ms < 10_000) return `0:0${TENTHS.format(Math.floor(ms / 100) / 10)}`;
  const seconds = Math.floor(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  if (hours >= 24)
    return t("terms.clock.days_left", { days: Math.floor(hours / 24), hours: hours % 24 });
  const parts = [...(hours ? [hours] : []), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part, index) => `${part}`.padStart(index ? 2 : 1, "0")).join(":");
}

/**
 * A span in the largest unit that divides it: "90 s", "5 min", "2 days".
 * @param {number} seconds
 */
export function duration(seconds) {
  const unit = UNITS.find(([size]) => seconds > 0 && seconds % size === 0);
  const [size, name] = unit ?? [1, "seconds"];
  return t(`terms.span.${name}`, { count: seconds / size });
}

/** @param {ClockSettings | null} clock */
export function clockName(clock) {
  if (!clock) return t("terms.clock.none");
  if (clock.per_move) return t("terms.clock.per_move", { time: duration(clock.per_move) });
  const time = duration(clock.initial ?? 0);
  if (!clock.increment) return t("terms.clock.total", { time });
  return t("terms.clock.increment", { time, increment: duration(clock.increment) });
}

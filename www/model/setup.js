/** The choices of the new-game form, and the request that they make. */

/** @typedef {Record<string, string>} Choices the form's values, by name */

/** @type {Record<string, ClockSettings | null>} */
export const CLOCKS = {
  none: null,
  "1+1": { initial: 60, increment: 1 },
  "3+2": { initial: 180, increment: 2 },
  "5+3": { initial: 300, increment: 3 },
  "10+5": { initial: 600, increment: 5 },
  "10s": { per_move: 10 },
  "30s": { per_move: 30 },
  "1d": { per_move: 86400 },
  "3d": { per_move: 3 * 86400 },
};

/**
 * A stranger may walk away, so a game with one has a clock unless the player takes it off.
 * @param {string} opponent
 */
export const defaultsFor = (opponent) => ({
  clock: opponent === "anyone" ? "5+3" : "none",
  rated: opponent === "link" || opponent === "anyone",
});

/**
 * @param {Choices} choices
 * @returns {ClockSettings | null}
 */
function clockOf({ clock, minutes, increment, count, unit }) {
  if (clock === "total") return { initial: Number(minutes) * 60, increment: Number(increment) };
  return clock === "per-move" ? { per_move: Number(count) * Number(unit) } : CLOCKS[clock];
}

/** @param {Choices} choices */
export function modeOf({ game, gomoku_rule, ultimate_rule, family, width, height, connect }) {
  if (game === "custom") return `${family}-${width}x${height}-${connect}`;
  return gomoku_rule ?? ultimate_rule ?? game;
}

/**
 * @param {Choices} choices
 * @returns {NewGame}
 */
export function requestFor(choices) {
  const { opponent, mark, level, rated } = choices;
  return /** @type {NewGame} */ ({
    mode: modeOf(choices),
    opening: choices.opening,
    opponent,
    mark: opponent === "anyone" ? "random" : mark,
    clock: clockOf(choices),
    rated: Boolean(rated),
    level: level ? Number(level) : undefined,
  });
}

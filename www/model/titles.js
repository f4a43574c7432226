/** Titles for modes that come without one, as in the leaderboard and a player's record. */

/** @type {Record<string, string>} */
const FAMILIES = { grid: "", gravity: "Gravity ", misere: "Misère " };

/**
 * @param {string} mode
 * @param {Mode[]} named the modes that have a short name
 */
export function titleOf(mode, named) {
  if (mode === "all") return "All games";
  const sized = mode.match(/^(\w+)-(\d+)x(\d+)-(\d+)$/);
  if (!sized) return named.find((candidate) => candidate.mode === mode)?.title ?? mode;
  const [, family, width, height, connect] = sized;
  return `${FAMILIES[family] ?? `${family} `}${width}×${height}, ${connect} in a row`;
}

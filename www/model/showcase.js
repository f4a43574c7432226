/** The positions that the start page draws. A mode missing here gets an empty board. */

/** @type {Record<string, {moves: string, mode?: string}>} */
const SHOWCASE = {
  ultimate: {
    moves:
      "h1 d1 b3 f9 i9 g8 c4 i2 g4 b2 d5 b5 e6 d9 c9 h8 d6 a7 a2 b4 f3 i8 h5 d4 c1 h2 f6 g2 c5 g5",
  },
  classic: { moves: "b2 b3 a3 c1 a1 a2 c3" },
  gomoku: {
    mode: "grid-9x9-5",
    moves: "e5 e6 d4 f6 d6 f4 d5 d3 f5 c5 g5 h5 e4 g6 c3",
  },
  gravity: { moves: "d d c e e c d b e f c d" },
  misere: { moves: "b2 a3 c1 b3 a2 c3" },
  qubic: {
    moves: "1:a4 1:c2 2:b3 2:d4 3:c2 4:a2 3:a3 3:b1 4:d1",
  },
  vanishing: { moves: "a3 b2 c1 b3 b1 a1" },
  custom: {
    mode: "grid-6x5-4",
    moves: "c3 d3 d4 b2 c4 e4 c2",
  },
};

/**
 * The moves of a position that shows a game off, on a smaller board where its own would blur.
 * @param {string} mode
 * @returns {MoveSequence}
 */
export function exampleOf(mode) {
  const example = SHOWCASE[mode];
  return { mode: example?.mode ?? mode, first: "x", moves: example?.moves.split(" ") ?? [] };
}

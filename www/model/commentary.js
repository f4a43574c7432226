/** What the page says about a game, on the screen and aloud. */

import { isTurnOf, nameOf } from "./game.js";
import { layOut } from "./layout.js";
import { goal, MARKS, moverAt, other, panelName, panelOutcome, whereToPlay } from "./position.js";

/**
 * @import { Seat } from "./game.js"
 * @typedef {{headline: string, detail: string}} Status
 */

/** @type {Record<string, string>} */
const DRAWS = {
  no_moves: "There are no moves left.",
  repetition: "The same position came up three times.",
  move_limit: "The game reached its limit of moves.",
  agreement: "Both players agreed to it.",
};

/**
 * Refusals that are part of play, reworded for people. Any other keeps the server's sentence.
 * @type {Record<string, string>}
 */
export const REFUSALS = {
  cell_taken: "That cell is taken.",
  wrong_board: "That board is not in play. Choose a cell in a lit board.",
  not_your_turn: "It is not your turn yet.",
  not_started: "The game starts when a second player joins.",
  not_a_player: "You are watching this game, so you cannot move.",
  game_over: "This game is over.",
  stale_ply: "The board changed before your move arrived. Have another look.",
};

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {Result} result
 * @returns {Status}
 */
function ending(game, seat, { winner, reason }) {
  if (!winner) return { headline: "It’s a draw", detail: DRAWS[reason] ?? "" };
  const headline = winner === seat ? "You win!" : `${nameOf(game, winner)} wins`;
  const loser = other(winner) === seat ? "You" : nameOf(game, other(winner));
  if (reason === "resign") return { headline, detail: `${loser} resigned.` };
  if (reason === "timeout") return { headline, detail: `${loser} ran out of time.` };
  if (game.family === "misere") return { headline, detail: `${loser} made a line, which loses.` };
  return { headline, detail: game.boards ? "Three boards in a row." : `${game.connect} in a row.` };
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Status}
 */
function waiting(game, seat) {
  if (!seat) {
    const host = nameOf(game, game.players.x ? "x" : "o");
    return { headline: `${host} invites you`, detail: `${game.title}. ${goal(game)}` };
  }
  return game.opponent === "anyone"
    ? { headline: "Looking for an opponent", detail: "Keep this page open, or send the link." }
    : { headline: "Invite a friend", detail: "Send this link. The game starts when they join." };
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @returns {Status}
 */
export function statusOf(game, seat) {
  if (game.result) return ending(game, seat, game.result);
  if (game.status === "waiting") return waiting(game, seat);
  if (!game.turn) return { headline: "Game called off", detail: "It counts for nothing." };
  const where = whereToPlay(game, layOut(game));
  const verb = isTurnOf(game, seat) ? "Play" : "They play";
  return {
    headline: game.turn === seat ? "Your turn" : `${nameOf(game, game.turn)} to move`,
    detail: where.replace("Play", verb) || goal(game),
  };
}

/**
 * Things worth knowing that the board does not show.
 * @param {Game} game
 * @param {Seat} seat
 */
export function notesOn(game, seat) {
  const creditS = Math.round((game.clock?.credited_ms ?? 0) / 1000);
  const playing = game.status === "playing";
  const opening = playing && game.ply < 2;
  return [
    playing && !seat && "You are watching.",
    opening && game.opponent === "anyone" && "Each side has a minute for its first move.",
    opening && game.clock && "The clocks start once both sides have moved.",
    creditS > 0 && `The server was unavailable, so ${creditS} s went back on the clock.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Game} before
 * @param {Game} game
 * @param {Seat} seat
 */
function movesSince(before, game, seat) {
  if (game.ply < before.ply) return ["The last move was taken back."];
  return game.moves.slice(before.ply).map((cell, index) => {
    const mover = moverAt(game, before.ply + index);
    return `${mover === seat ? "You" : nameOf(game, mover)} played ${cell}.`;
  });
}

/**
 * @param {Game} before
 * @param {Game} game
 */
const boardsClosedSince = (before, game) =>
  layOut(game).panels.flatMap((panel) => {
    const outcome = panelOutcome(game, panel);
    if (!outcome || panelOutcome(before, panel)) return [];
    const how = outcome === "drawn" ? outcome : `won by ${outcome.toUpperCase()}`;
    return `The ${panelName(panel)} is ${how}.`;
  });

/**
 * What a screen reader should hear about a change, or nothing.
 * @param {Game} before
 * @param {Game} game
 * @param {Seat} seat
 */
export function newsOf(before, game, seat) {
  if (before.ply === game.ply && before.status === game.status) return "";
  const { headline, detail } = statusOf(game, seat);
  const joined = MARKS.filter(
    (mark) => mark !== seat && game.players[mark] && !before.players[mark],
  );
  return [
    ...joined.map((mark) => `${nameOf(game, mark)} joined.`),
    ...movesSince(before, game, seat),
    ...boardsClosedSince(before, game),
    headline.endsWith("!") ? headline : `${headline}.`,
    game.turn && !game.boards && game.ply > 0 ? "" : detail,
  ]
    .join(" ")
    .trim();
}

/** The shapes that the API sends and takes. /api/openapi.json describes each field. */

type Mark = "x" | "o";
type BySide<T> = Record<Mark, T>;
/** A cell's name, such as "e5", or "2:b3" on a board of several layers. */
type Cell = string;
type Family = "ultimate" | "grid" | "gravity" | "misere" | "qubic" | "vanishing";
type Opponent = "link" | "local" | "anyone" | "bot";
type Offer = "draw" | "takeback" | "rematch";

interface Shape {
  mode: string;
  family: Family;
  rule?: "exact" | "renju" | "caro" | "most_boards" | null;
  title: string;
  width: number;
  height: number;
  layers: number;
  connect: number;
}

interface Mode extends Shape {
  rules: string;
  variant_of: string | null;
  ranges: Record<"width" | "height" | "connect", { min: number; max: number }> | null;
}

interface Result {
  winner: Mark | null;
  reason:
    | "line"
    | "no_moves"
    | "repetition"
    | "move_limit"
    | "most_boards"
    | "resign"
    | "timeout"
    | "agreement";
  lines: Cell[][];
}

/** All that is needed to ask the server for a position. */
interface MoveSequence {
  mode: string;
  first: Mark;
  moves: Cell[];
}

interface Position extends Shape, MoveSequence {
  ply: number;
  turn: Mark | null;
  board: string[];
  legal: Cell[];
  result: Result | null;
  boards?: string[];
  board_lines?: Cell[][];
  sends?: Record<Cell, Cell | null>;
  forbidden?: Cell[];
  fouls?: Record<Cell, "overline" | "double_four" | "double_three">;
  fading?: BySide<Cell | null>;
}

interface Player {
  id: string;
  name: string;
  guest: boolean;
  bot: boolean;
}

interface Session {
  player: Player | null;
  has_password: boolean;
}

interface ClockSettings {
  per_move?: number;
  initial?: number;
  increment?: number;
}

interface Clock extends ClockSettings {
  x_ms: number;
  o_ms: number;
  running: Mark | null;
  credited_ms: number;
}

interface Game extends Position {
  id: string;
  url: string;
  opponent: Opponent;
  rated: boolean;
  status: "waiting" | "playing" | "finished" | "aborted";
  version: number;
  players: BySide<Player | null>;
  labels: BySide<string | null>;
  level: number | null;
  clock: Clock | null;
  offers: Record<Offer, Mark | null>;
  previous: string | null;
  rematch: string | null;
  series: BySide<number> & { draws: number };
  ratings: BySide<{ before: number; after: number }> | null;
  created_at: string;
}

interface NewGame {
  mode: string;
  opponent: Opponent;
  mark?: Mark | "random";
  first?: Mark;
  clock?: ClockSettings | null;
  rated?: boolean;
  level?: number;
}

interface GamePage {
  games: Game[];
  next: string | null;
}

interface Analysis {
  best: Cell | null;
  value: number;
  proven: "win" | "loss" | "draw" | null;
  line: Cell[];
  nodes: number;
}

interface Standing {
  rank: number;
  name: string;
  guest: boolean;
  bot: boolean;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  rating: number | null;
  deviation: number | null;
  provisional: boolean | null;
}

interface Leaderboard {
  mode: string;
  rows: Standing[];
  next: string | null;
  own?: Standing | null;
}

interface Profile extends Player {
  stats: (Standing & { mode: string })[];
}

interface RatingPoint {
  at: string;
  rating: number;
}

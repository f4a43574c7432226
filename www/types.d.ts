/**
 * The client's own names for parts of the API's shapes. The shapes themselves are in api.d.ts, which
 * `scripts/lint types` makes from the OpenAPI description.
 */

type BySide<T> = Record<Mark, T>;
type Shape = Omit<Mode, "rules" | "ranges" | "variant_of">;
type Family = Shape["family"];
type Opponent = Game["opponent"];
type Offer = keyof Game["offers"];

/** All that is needed to ask the server for a position. */
type MoveSequence = Pick<Position, "mode" | "first" | "moves">;

/** A clock's terms, whether chosen for a new game or read from one. */
type ClockSettings = Pick<Clock, "per_move" | "initial" | "increment">;

type NewGame = Requests["createGame"];
type Session = Replies["getSession"];
type Leaderboard = Replies["getLeaderboard"];
type RatingPoint = Replies["listRatings"]["points"][number];

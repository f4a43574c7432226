// The referee's half of each protocol. A seat is one engine in one game.
import { EngineFault } from "./engine.js";

const GOMOCUP_CHATTER = /^\s*(MESSAGE|DEBUG|UNKNOWN|SUGGEST)/i;
const ENDLESS_MS = 100_000_000;

class Seat {
  /** Starts the engine's process, unless that is left from the last game. */
  constructor(game, engine, { ms, clock }) {
    Object.assign(this, { game, engine, ms, clock });
    this.isReused = engine.isRunning;
    if (!this.isReused) engine.launch();
  }

  /** Tells the engine of a move that the opening makes for it. */
  async force() {}

  checked(reply, row, column, isAllowed = (move) => this.game.allows(move)) {
    const move = this.game.cellAt(Number(row), Number(column));
    if (!isAllowed(move)) throw new EngineFault("illegal", `answered "${reply}"`);
    return move;
  }
}

class CodinGameSeat extends Seat {
  /** RESTART is Noughts's addition to this protocol, and has no reply. */
  async start() {
    if (this.isReused) this.engine.send(["RESTART"]);
  }

  /** The protocol has no set-up, so a move of the opening is offered as the only valid action. */
  force(move) {
    return this.offer([move]);
  }

  choose() {
    return this.offer(this.game.legal());
  }

  async offer(actions) {
    const spell = (move) => (move === undefined ? "-1 -1" : this.game.spotOf(move).join(" "));
    this.engine.send([spell(this.game.moves.at(-1)), actions.length, ...actions.map(spell)]);
    const reply = await this.engine.read();
    const [row, column] = reply.split(/\s+/);
    return this.checked(reply, row, column, (move) => actions.includes(move));
  }
}

class GomocupSeat extends Seat {
  hasBoard = false;

  async start() {
    const { width, height } = this.game;
    const start = width === height ? `START ${width}` : `RECTSTART ${width},${height}`;
    this.engine.send([this.isReused ? "RESTART" : start]);
    const reply = await this.engine.read(GOMOCUP_CHATTER);
    if (reply !== "OK") throw new EngineFault("crashes", `refused to start with "${reply}"`);
    this.engine.send([`INFO rule ${this.game.gomocupRule}`]);
    if (this.ms === undefined && !this.clock) return;
    this.leftMs = this.clock?.startMs ?? ENDLESS_MS;
    this.engine.send([
      `INFO timeout_turn ${this.ms ?? this.leftMs}`,
      `INFO timeout_match ${this.leftMs}`,
      `INFO time_left ${this.leftMs}`,
    ]);
  }

  /** Sends a request, and charges the wait for its reply to the clock, if there is one. */
  async ask(lines) {
    const started = performance.now();
    this.engine.send(this.clock ? [`INFO time_left ${Math.floor(this.leftMs)}`, ...lines] : lines);
    const reply = await this.engine.read(GOMOCUP_CHATTER);
    if (!this.clock) return reply;
    this.leftMs -= performance.now() - started;
    if (this.leftMs < 0) throw new EngineFault("timeouts", "ran out of time");
    this.leftMs += this.clock.incrementMs;
    return reply;
  }

  spell = (move) => this.game.spotOf(move).reverse().join(",");

  /** Asks for a step of Swap2, and plays the stones of the reply. Returns how many: 0 for SWAP. */
  async swap2(allowedCounts) {
    const reply = await this.ask(["SWAP2BOARD", ...this.game.moves.map(this.spell), "DONE"]);
    const stones = reply === "SWAP" ? [] : reply.split(/\s+/);
    if (!allowedCounts.includes(stones.length))
      throw new EngineFault("illegal", `answered "${reply}"`);
    for (const stone of stones) {
      const [column, row] = stone.split(",");
      this.game.play(this.checked(reply, row, column));
    }
    return stones.length;
  }

  request() {
    const { game, spell } = this;
    const { moves, turn } = game;
    if (moves.length === 0) return ["BEGIN"];
    if (this.hasBoard) return [`TURN ${spell(moves.at(-1))}`];
    const stones = moves.map((move, ply) => `${spell(move)},${ply % 2 === turn ? 1 : 2}`);
    return ["BOARD", ...stones, "DONE"];
  }

  async choose() {
    const reply = await this.ask(this.request());
    this.hasBoard = true;
    const [, column, row] = /^(\d+)\s*,\s*(\d+)/.exec(reply) ?? [];
    return this.checked(reply, row, column);
  }
}

export const seatFor = (game, engine, timing) =>
  new (game.family === "grid" ? GomocupSeat : CodinGameSeat)(game, engine, timing);

// The referee's half of each protocol. A seat is one engine in one game.
import { Engine, EngineFault } from "./engine.js";

const GOMOCUP_CHATTER = /^\s*(MESSAGE|DEBUG|UNKNOWN|SUGGEST)/i;
const ENDLESS_MS = 100_000_000;

class Seat {
  constructor(game, command, { ms, forfeitMs }) {
    this.game = game;
    this.ms = ms;
    this.engine = new Engine(command, forfeitMs);
  }

  async start() {}

  /** Tells the engine of a move that the opening makes for it. */
  async force() {}

  stop() {
    return this.engine.stop();
  }

  checked(reply, row, column, allowed) {
    const move = this.game.cellAt(Number(row), Number(column));
    if (!allowed.includes(move)) throw new EngineFault("illegal", `answered "${reply}"`);
    return move;
  }
}

class CodinGameSeat extends Seat {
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
    return this.checked(reply, row, column, actions);
  }
}

class GomocupSeat extends Seat {
  hasBoard = false;

  async start() {
    const { width, height } = this.game;
    this.engine.send([width === height ? `START ${width}` : `RECTSTART ${width},${height}`]);
    const reply = await this.engine.read(GOMOCUP_CHATTER);
    if (reply !== "OK") throw new EngineFault("crashes", `refused to start with "${reply}"`);
    this.engine.send([`INFO rule ${this.game.gomocupRule}`]);
    if (this.ms === undefined) return;
    this.engine.send([
      `INFO timeout_turn ${this.ms}`,
      `INFO timeout_match ${ENDLESS_MS}`,
      `INFO time_left ${ENDLESS_MS}`,
    ]);
  }

  spell = (move) => this.game.spotOf(move).reverse().join(",");

  /** Asks for a step of Swap2, and plays the stones of the reply. Returns how many: 0 for SWAP. */
  async swap2(allowedCounts) {
    this.engine.send(["SWAP2BOARD", ...this.game.moves.map(this.spell), "DONE"]);
    const reply = await this.engine.read(GOMOCUP_CHATTER);
    const stones = reply === "SWAP" ? [] : reply.split(/\s+/);
    if (!allowedCounts.includes(stones.length))
      throw new EngineFault("illegal", `answered "${reply}"`);
    for (const stone of stones) {
      const [column, row] = stone.split(",");
      this.game.play(this.checked(reply, row, column, this.game.legal()));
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
    this.engine.send(this.request());
    this.hasBoard = true;
    const reply = await this.engine.read(GOMOCUP_CHATTER);
    const [, column, row] = /^(\d+)\s*,\s*(\d+)/.exec(reply) ?? [];
    return this.checked(reply, row, column, this.game.legal());
  }
}

export const seatFor = (game, command, timing) =>
  new (game.family === "grid" ? GomocupSeat : CodinGameSeat)(game, command, timing);

// Tic-tac-toe on boardgame.io, on loopback: peer-server.js PACKAGES_FOLDER [POSTGRES_OPTIONS_JSON].
// It tells its parent the port.
import { createRequire } from "node:module";
import { join } from "node:path";

const [packages, database] = process.argv.slice(2);
const require = createRequire(join(packages, "package.json"));
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line]);

const classic = {
  name: "classic",
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, cell) {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf({ G, ctx }) {
    const isOwn = (cell) => G.cells[cell] === ctx.currentPlayer;
    if (LINES.some((line) => line.every(isOwn))) return { winner: ctx.currentPlayer };
    if (!G.cells.includes(null)) return { draw: true };
  },
};

const server = Server({
  games: [classic],
  origins: [],
  db: database ? new PostgresStore({ ...JSON.parse(database), logging: false }) : undefined,
  // The generator answers no pings.
  transport: new SocketIO({ socketOpts: { pingInterval: 3_600_000 } }),
});

// `port` goes to Node's listen() as it is, and this is the only way to give that a host.
const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
process.send(appServer.address());

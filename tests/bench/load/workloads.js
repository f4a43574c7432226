// The loads. Most are async generators, which yield a measurement for each short turn that they take.
import {
  bearer,
  createGame,
  HTTP,
  head,
  leave,
  moveMessage,
  noughts,
  overHttp,
  plySign,
  watch,
} from "./dialects.js";
import { Generator, Measurement, withGenerator } from "./generator.js";
import { residentKiB } from "./processes.js";

const AT_ONCE = 50;
const TURN_SECONDS = 0.5;

/**
 * Runs named loads turn about until each has had `seconds`, so that a machine whose speed drifts
 * favours none. A load's first turn only warms its server up. Returns their totals, by name.
 */
export async function inTurns(seconds, loads) {
  const totals = {};
  const warmUps = {};
  for (const [name, load] of Object.entries(loads)) {
    warmUps[name] = (await load.next()).value.count;
    totals[name] = new Measurement();
  }
  for (;;) {
    const [name, total] = Object.entries(totals).sort(([, a], [, b]) => a.seconds - b.seconds)[0];
    if (total.seconds >= seconds) break;
    total.add((await loads[name].next()).value);
  }
  for (const [name, load] of Object.entries(loads)) {
    await load.return();
    totals[name].withWarmUp = totals[name].count + warmUps[name];
  }
  return totals;
}

/** Moves alone. A turn seats `games` games, off the clock, and plays them `atOnce` at a time. */
export async function* moves(server, dialect, { games = 500, atOnce = AT_ONCE } = {}) {
  const generator = new Generator(server, games);
  try {
    await generator.run(overHttp(dialect.signUp));
    for (let clients = Math.min(2 * atOnce, games); ; clients = games) {
      await generator.run([...overHttp(dialect.create), ...dialect.sit], { clients });
      const measured = await generator.run(dialect.play, { clients, atOnce });
      await generator.run(leave, { clients });
      yield measured;
    }
  } finally {
    await generator.end();
  }
}

/** Whole games, with their making, joining and handshakes on the clock. */
export async function* wholeGames(
  server,
  dialect,
  { clients = AT_ONCE, seconds = 2 * TURN_SECONDS } = {},
) {
  const generator = new Generator(server, clients);
  const game = [...dialect.create, ...dialect.sit, ...dialect.play, ...leave];
  try {
    await generator.run(overHttp(dialect.signUp));
    for (;;) yield await generator.runConnected(HTTP, game, { seconds, atOnce: clients });
  } finally {
    await generator.end();
  }
}

/** The KiB that a fresh server grows by for each idle socket, two to a game. */
export function idleSockets(server, dialect, sockets) {
  return withGenerator(server, { clients: sockets / 2 }, async (generator) => {
    await generator.run(overHttp([...dialect.signUp, ...dialect.create]));
    const before = residentKiB(server.pid);
    await generator.run(dialect.sit);
    return (residentKiB(server.pid) - before) / sockets;
  });
}

/** GETs of `path`, in which $G is a game of the client's own. `unchanged` sends that game's ETag. */
export async function* reads(server, { path, unchanged = false }) {
  const get = (target, fields) => head(HTTP, `GET ${target}`, fields);
  const [headers, status] = unchanged ? [['If-None-Match: "$E"'], 304] : [[], 200];
  const read = ["start", get(path, headers), `await ${HTTP} HTTP/1.1 ${status}`, "stop"];
  const generator = new Generator(server, AT_ONCE);
  try {
    await generator.runConnected(HTTP, [
      ...[...noughts.signUp, ...noughts.create],
      ...[get("/api/games/$G", []), `await ${HTTP} ETag: `, `await ${HTTP} "`, `keep ${HTTP} E`],
    ]);
    for (;;) yield await generator.runConnected(HTTP, read, { seconds: TURN_SECONDS });
  } finally {
    await generator.end();
  }
}

/** One game of gomoku. Each move is timed until the last of its spectators has it. */
export function spectators(server, count) {
  const watchers = Array.from({ length: count }, (_, i) => HTTP + 1 + i);
  // Four full rows, in which no side has five in a line.
  const cells = [1, 2, 3, 4].flatMap((row) => [..."abcdefghijklmno"].map((file) => file + row));
  const play = cells.flatMap((cell, ply) => [
    ...["start", `say ${ply % 2} ${moveMessage(cell, ply)}`],
    ...watchers.map((socket) => `await ${socket} ${plySign(ply + 1)}`),
    "stop",
  ]);
  return withGenerator(server, { clients: 1, socketsEach: count + 3 }, async (generator) => {
    await generator.run([
      ...overHttp([...noughts.signUp, ...createGame("gomoku")]),
      ...[0, 1].flatMap((socket) => watch(socket, [bearer(socket)])),
      ...watchers.flatMap((socket) => watch(socket)),
    ]);
    return generator.run(play);
  });
}

/** Calls `use` while `games` people keep the strongest bot thinking. Adds `botMoves`. */
export async function withBusyBots(server, games, use) {
  let busy = true;
  let botMoves = 0;
  async function challenge() {
    const player = await server.api.newPlayer();
    let game;
    while (busy) {
      if (game?.status !== "playing") {
        game = await player.post("/api/games", { opponent: "bot", level: 6 });
      } else if (game.turn === "x") {
        game = await player.post(`/api/games/${game.id}/moves`, { move: game.legal[0] });
      } else {
        const { ply } = game;
        game = await player.get(`/api/games/${game.id}?turn=x&wait=1`);
        botMoves += game.ply - ply;
      }
    }
    if (game?.status === "playing") await player.send("POST", `/api/games/${game.id}/resign`);
  }
  const challengers = Promise.all(Array.from({ length: games }, challenge));
  const measured = await use();
  busy = false;
  await challengers;
  return Object.assign(measured, { botMoves });
}

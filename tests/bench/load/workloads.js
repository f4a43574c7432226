// The loads. Each takes a server, and returns what it measured.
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
import { Measurement, withGenerator } from "./generator.js";
import { residentKiB } from "./processes.js";

export const AT_ONCE = 50;

const seat = (dialect) => [...overHttp(dialect.create), ...dialect.sit];
const signUp = (generator, dialect) => generator.run(overHttp(dialect.signUp));

/**
 * Moves alone. A round seats `games` games, off the clock, and plays them `atOnce` at a time. A
 * first round, of twice `atOnce` games, only warms the server up.
 */
export function moves(server, dialect, { seconds, games = 500, atOnce = AT_ONCE }) {
  return withGenerator(server, { clients: games }, async (generator) => {
    async function round(clients) {
      await generator.run(seat(dialect), { clients });
      const measured = await generator.run(dialect.play, { clients, atOnce });
      await generator.run(leave, { clients });
      return measured;
    }
    await signUp(generator, dialect);
    const warmUp = await round(Math.min(2 * atOnce, games));
    const total = new Measurement();
    while (total.seconds < seconds) total.add(await round(games));
    return Object.assign(total, { played: warmUp.count + total.count });
  });
}

/** Whole games, with their making, joining and handshakes on the clock: one result a window. */
export function wholeGames(server, dialect, { seconds, windows = 1 }) {
  return withGenerator(server, { clients: AT_ONCE }, async (generator) => {
    await generator.run([`connect ${HTTP}`, ...dialect.signUp]);
    const game = [...dialect.create, ...dialect.sit, ...dialect.play, ...leave];
    const results = [];
    while (results.length < windows) {
      const measured = await generator.run(game, { seconds });
      results.push(Object.assign(measured, { residentKiB: residentKiB(server.pid) }));
    }
    return results;
  });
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

/** GETs of `path`, in which $G is a game of the client's own, and $E that game's ETag. */
export function reads(server, { path, headers = [], status = 200, seconds }) {
  const get = (target, fields) => head(HTTP, `GET ${target}`, fields);
  return withGenerator(server, { clients: AT_ONCE }, async (generator) => {
    await generator.run([
      ...[`connect ${HTTP}`, ...noughts.signUp, ...noughts.create],
      ...[get("/api/games/$G", []), `await ${HTTP} ETag: `, `await ${HTTP} "`, `keep ${HTTP} E`],
    ]);
    const read = ["start", get(path, headers), `await ${HTTP} HTTP/1.1 ${status}`, "stop"];
    return generator.run(read, { seconds });
  });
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

/** Calls `use` while `games` people keep the strongest bot thinking. Adds the bot's moves. */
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

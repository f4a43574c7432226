// The same game in each server's own protocol, as scripts for the generator (script.h).
// A client is a table of two players: sockets 0 and 1 are theirs, and socket 2 is for HTTP.
// $A and $B are their secrets, and $G is the game's id.

export const HTTP = 2;
const SEATS = [0, 1];
const SECRETS = ["$A", "$B"];

/** A draw, so that every game has nine moves. */
const CELLS = ["b2", "a1", "c3", "a3", "a2", "c2", "b1", "b3", "c1"];

export const head = (socket, line, headers) =>
  `write ${socket} ${[`${line} HTTP/1.1`, "Host: 127.0.0.1", ...headers].join("\t")}\t\t`;

export const bearer = (seat) => `Authorization: Bearer ${SECRETS[seat]}`;

function post(path, fields, status, headers = []) {
  const body = JSON.stringify(fields);
  const framing = ["Content-Type: application/json", `Content-Length: ${body.length}`];
  return [
    head(HTTP, `POST ${path}`, [...headers, ...framing]) + body,
    `await ${HTTP} HTTP/1.1 ${status}`,
  ];
}

const keep = (field, variable) => [`await ${HTTP} "${field}":"`, `keep ${HTTP} ${variable[1]}`];

const upgrade = (socket, path, headers = []) => [
  `connect ${socket}`,
  head(socket, `GET ${path}`, [
    ...["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"],
    "Sec-WebSocket-Key: bm91Z2h0cy1iZW5jaC0xNg==",
    ...headers,
  ]),
];

/** Each move is timed from its sending until the opponent's socket has the new state. */
const timedMoves = (message, sign) =>
  CELLS.flatMap((cell, ply) => [
    "start",
    `say ${ply % 2} ${message(cell, ply)}`,
    `await ${1 - (ply % 2)} ${sign(ply + 1)}`,
    "stop",
  ]);

export const overHttp = (script) => [`connect ${HTTP}`, ...script, `close ${HTTP}`];
export const leave = SEATS.map((seat) => `close ${seat}`);

export const moveMessage = (move, ply) => JSON.stringify({ type: "move", move, ply });
export const plySign = (ply) => `"ply":${ply},`;

export const watch = (socket, headers) => [
  ...upgrade(socket, "/api/games/$G/ws", headers),
  `await ${socket} ${plySign(0)}`,
];

export const createGame = (mode, rated = true) => [
  ...post("/api/games", { mode, rated }, 201, [bearer(0)]),
  ...keep("id", "$G"),
  ...post("/api/games/$G/join", {}, 200, [bearer(1)]),
];

export const noughts = {
  signUp: SECRETS.flatMap((secret) => [...post("/api/players", {}, 201), ...keep("token", secret)]),
  create: createGame("classic"),
  sit: SEATS.flatMap((seat) => watch(seat, [bearer(seat)])),
  play: timedMoves(moveMessage, plySign),
};

const subscribe = (seat, topic, sign) => [
  `say ${seat} ${JSON.stringify({ type: "subscribe", topic })}`,
  `await ${seat} ${sign}`,
];

/** As the game's page plays: one socket that follows the player's inbox too. */
export const page = {
  ...noughts,
  sit: SEATS.flatMap((seat) => [
    ...upgrade(seat, "/api/ws", [bearer(seat)]),
    `await ${seat} HTTP/1.1 101`,
    ...subscribe(seat, "inbox", '"type":"inbox"'),
    ...subscribe(seat, "game:$G", '"type":"game"'),
  ]),
  play: timedMoves((move, ply) => JSON.stringify({ type: "move", game: "$G", move, ply }), plySign),
};

/** The same play, by people who take `ms` over a move, on average. */
export const thinking = (dialect, ms) => ({
  ...dialect,
  play: dialect.play.flatMap((step) => (step === "start" ? [`pause 0 ${ms}`, step] : [step])),
});

/** The peer keeps no ratings or leaderboard, so this is the closer match. */
export const unrated = { ...noughts, create: createGame("classic", false) };

const event = (...parts) => `42/classic,${JSON.stringify(parts)}`;

function peerMove(cell, ply) {
  const playerID = String(ply % 2);
  const index = "abc".indexOf(cell[0]) + 3 * (cell[1] - 1);
  const payload = { type: "mark", args: [index], playerID, credentials: SECRETS[ply % 2] };
  return event("update", { type: "MAKE_MOVE", payload }, ply, "$G", playerID);
}

/** boardgame.io's lobby API, and Socket.IO over a WebSocket from the start. */
export const peer = {
  signUp: [],
  create: [
    ...post("/games/classic/create", { numPlayers: 2 }, 200),
    ...keep("matchID", "$G"),
    ...SEATS.flatMap((seat) => [
      ...post("/games/classic/$G/join", { playerID: String(seat), playerName: "Guest" }, 200),
      ...keep("playerCredentials", SECRETS[seat]),
    ]),
  ],
  sit: SEATS.flatMap((seat) => [
    ...upgrade(seat, "/socket.io/?EIO=4&transport=websocket"),
    `await ${seat} "sid"`,
    `say ${seat} 40/classic,`,
    `await ${seat} 40/classic,`,
    `say ${seat} ${event("sync", "$G", String(seat), SECRETS[seat], 2)}`,
    `await ${seat} "matchData"`,
  ]),
  play: timedMoves(peerMove, (ply) => `"_stateID":${ply}`),
};

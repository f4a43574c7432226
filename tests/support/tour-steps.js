// The steps of tour.js. A step is a command, with a function if later ones need part of its reply.
// The first call of each route is its example. A step that is a function sets the scene.
import { setDatabaseTime } from "../faults/time.js";
import { Client } from "./client.js";
import { finishedReview } from "./games.js";
import { runNoughts } from "./server.js";
import { openSocket } from "./socket.js";
import { until } from "./wait.js";

const keepId = ({ id }) => ({ id });
const move = (who, cell) =>
  `curl -s $site/api/games/$id/moves --oauth2-bearer $${who} -d '{"move": "${cell}"}'`;
const act = (who, action, method = "POST") =>
  `curl -s -X ${method} $site/api/games/$id/${action} --oauth2-bearer $${who}`;
const create = (fields) => [`curl -s $site/api/games --oauth2-bearer $ada -d '${fields}'`, keepId];
const newPlayer = (name) => [
  `curl -s $site/api/players -d '{"name": "${name}"}'`,
  ({ token, player }) => ({ [name.toLowerCase()]: token, player_id: player.id }),
];

const PLAYING = [
  newPlayer("Ada"),
  newPlayer("Lin"),
  create('{"mode": "classic"}'),
  act("lin", "join"),
  "curl -s $site/api/me/inbox --oauth2-bearer $ada",
  `curl -s $site/api/games/$id/moves --oauth2-bearer $ada -d '{"move": "b2", "ply": 0}'`,
  'curl -s "$site/api/games/$id?turn=o"',
  { path: "/api/games/{id}/ws" },
  act("ada", "takeback"),
  act("lin", "takeback", "DELETE"),
  move("lin", "a1"),
  act("lin", "draw"),
  act("ada", "draw", "DELETE"),
  act("lin", "resign"),
  `curl -s $site/api/games/$id/reactions --oauth2-bearer $lin -d '{"reaction": "good_game"}'`,
  act("lin", "rematch"),
  act("ada", "rematch", "DELETE"),
];

const ASK_FOR_REVIEW = { mode: "classic", moves: ["b2", "a2", "a1", "c3", "c1", "b1", "a3"] };

/** The review is finished beforehand, so that the replies do not depend on how far it has come. */
const REVIEWING = [
  (server) => finishedReview(server.api, ASK_FOR_REVIEW),
  [
    `curl -s $site/api/reviews -d '${JSON.stringify(ASK_FOR_REVIEW)}'`,
    ({ id }) => ({ review: id }),
  ],
  "curl -s $site/api/reviews/$review",
  'curl -s "$site/api/reviews/$review/alternative?ply=1&move=a1"',
];

const READING = [
  "curl -s $site/api/games/$id/record",
  "curl -s $site/api/games/$id/qr.svg",
  'curl -s "$site/api/games?mode=classic&limit=1"',
  'curl -s "$site/api/me/games?limit=1" --oauth2-bearer $ada',
  "curl -s $site/api/players/Ada",
  'curl -s "$site/api/players/Ada/games?limit=1"',
  'curl -s "$site/api/players/Ada/ratings?mode=classic"',
  'curl -s "$site/api/leaderboard?mode=classic&player=Ada"',
  "curl -s $site/api/leaderboard/modes",
  "curl -s $site/api/modes",
  'curl -s "$site/api/position?mode=classic&moves=b2,a1"',
  'curl -s "$site/api/analysis?mode=classic&moves=a1,a2,b1,b2&lines=2"',
  ...REVIEWING,
  `curl -s "$site/api/records?mode=classic" -d '1. b2 a1 2. c3'`,
  'curl -s "$site/api/notations?mode=gomoku&moves=h8,i9"',
];

const MEETING = [
  create('{"mode": "classic", "opponent": "anyone"}'),
  "curl -s $site/api/lobby",
  act("ada", "abort"),
  { path: "/api/ws", send: { type: "subscribe", topic: "lobby" } },
  create('{"mode": "classic", "invitee": "Lin"}'),
  act("lin", "decline"),
  create('{"mode": "classic", "opponent": "local"}'),
  `curl -s -X PATCH $site/api/games/$id --oauth2-bearer $ada -d '{"labels": {"x": "Kim", "o": "Jo"}}'`,
  create('{"mode": "gomoku", "opening": "swap2"}'),
  act("lin", "join"),
  ...["h8", "i9", "j7"].map((cell) => move("ada", cell)),
  `curl -s $site/api/games/$id/choice --oauth2-bearer $lin -d '{"choice": "o"}'`,
  "curl -s -X PUT $site/api/me/blocks/Ada --oauth2-bearer $lin",
  `curl -s -X PATCH $site/api/me/privacy --oauth2-bearer $lin -d '{"challenges": false}'`,
  "curl -s $site/api/me/privacy --oauth2-bearer $lin",
  "curl -s -X DELETE $site/api/me/blocks/Ada --oauth2-bearer $lin",
];

/** Lin opens the game and leaves it, and a minute passes. */
async function desert(server, { id, lin }) {
  const socket = await openSocket(new Client(server.url, { token: lin }), id);
  await socket.game();
  await socket.close();
  await until(
    async () => (await server.api.get(`/api/games/${id}`)).seats.o.away,
    "Lin to be away",
  );
  await server.sql("UPDATE games SET o_away_at_ms = o_away_at_ms - 60000 WHERE id = $1", [id]);
}

const CLAIMING = [
  create('{"mode": "classic", "clock": {"initial": 300}}'),
  act("lin", "join"),
  move("ada", "b2"),
  move("lin", "a1"),
  desert,
  act("ada", "claim"),
  "curl -s $site/api/bots",
];

const EVENT = "$site/api/tournaments/$tournament";
const manage = (who, action) => `curl -s -X POST ${EVENT}/${action} --oauth2-bearer $${who}`;

/** Waits for the first pairing, which X then resigns. */
async function playRound(server, variables) {
  const read = async () =>
    (await server.api.get(`/api/tournaments/${variables.tournament}`)).games[0];
  const { id, x } = await until(read, "a pairing");
  const token = x === variables.player_id ? variables.lin : variables.ada;
  await new Client(server.url, { token }).post(`/api/games/${id}/resign`);
  variables.id = id;
}

const TOURNAMENT = [
  [
    `curl -s $site/api/tournaments --oauth2-bearer $ada -d '{"name": "Club night", "mode": "classic", "listed": true}'`,
    ({ id }) => ({ tournament: id }),
  ],
  manage("ada", "join"),
  manage("lin", "join"),
  `curl -s ${EVENT}`,
  "curl -s $site/api/tournaments",
  "curl -s $site/api/me/tournaments --oauth2-bearer $ada",
  `curl -s ${EVENT}/invitation`,
  `curl -s ${EVENT}/qr.svg`,
  `curl -s -X PATCH ${EVENT}/players/$player_id --oauth2-bearer $ada -d '{"name": "Lin W"}'`,
  manage("ada", "start"),
  manage("ada", "pause"),
  playRound,
  `curl -s ${EVENT}/games`,
  `curl -s -X PATCH ${EVENT}/games/$id --oauth2-bearer $ada -d '{"result": "draw"}'`,
  manage("lin", "leave"),
  `curl -s -X DELETE ${EVENT}/players/$player_id --oauth2-bearer $ada`,
  manage("ada", "finish"),
];

/** The keys are RFC 8291's. Sam has no game, so nothing is ever sent to it. */
const SUBSCRIPTION = {
  endpoint: "https://push.example/abc",
  p256dh: "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
  auth: "BTBZMqHH6r4Tts7J_aSIgg",
};

const ACCOUNTS = [
  newPlayer("Sam"),
  "curl -s $site/api/me --oauth2-bearer $sam",
  `curl -s -X PUT $site/api/me/password --oauth2-bearer $sam -d '{"password": "three in a row"}'`,
  `curl -s $site/api/sessions -d '{"name": "Sam", "password": "three in a row"}'`,
  "curl -s $site/api/session --oauth2-bearer $sam",
  "curl -s -X POST $site/api/me/transfers --oauth2-bearer $sam",
  `curl -s -X PATCH $site/api/me --oauth2-bearer $sam -d '{"name": "Samira"}'`,
  ({ database }) => runNoughts(["player", "promote", "Ada", "--database", database]),
  'curl -s "$site/api/moderation/players?name=Sam" --oauth2-bearer $ada',
  `curl -s $site/api/moderation/players/$player_id --oauth2-bearer $ada -d '{"action": "rename", "name": "Sam"}'`,
  "curl -s $site/api/moderation/log --oauth2-bearer $ada",
  "curl -s $site/api/me/export --oauth2-bearer $sam",
  `curl -s -X PUT $site/api/me/push --oauth2-bearer $sam -d '${JSON.stringify(SUBSCRIPTION)}'`,
  "curl -s $site/api/me/push --oauth2-bearer $sam",
  "curl -s -X DELETE $site/api/me/push --oauth2-bearer $sam",
  "curl -s -X DELETE $site/api/me --oauth2-bearer $sam",
  "curl -s -X DELETE $site/api/sessions/current --oauth2-bearer $lin",
];

const PUZZLE = "$site/api/puzzles/$puzzle";

const SOLVING = [
  "curl -s $site/api/puzzles",
  ['curl -s "$site/api/puzzles/daily?mode=gravity"', ({ id }) => ({ puzzle: id })],
  'curl -s "$site/api/puzzles/next?mode=gravity" --oauth2-bearer $ada',
  `curl -s "${PUZZLE}?format=text"`,
  `curl -s -X POST ${PUZZLE}/solution`,
  [`curl -s -X POST ${PUZZLE}/hint --oauth2-bearer $ada`, ({ move }) => ({ move })],
  `curl -s ${PUZZLE}/attempts --oauth2-bearer $ada -d '{"moves": ["'$move'"]}'`,
  `curl -s ${PUZZLE}/attempts --oauth2-bearer $ada`,
];

const OPERATING = [
  "curl -s $site/healthz",
  "curl -s $site/readyz",
  "curl -s $site/metrics --oauth2-bearer $metrics_token | grep '^# TYPE noughts_requests'",
  "curl -s $site/api/openapi.json | jq '{openapi}'",
];

/** So that every tour has the same daily puzzle. */
const fixDate = ({ database }) => setDatabaseTime(database, Date.parse("2026-12-01T12:00Z"));

export const STEPS = [
  fixDate,
  ...PLAYING,
  ...READING,
  ...MEETING,
  ...CLAIMING,
  ...TOURNAMENT,
  ...SOLVING,
  ...ACCOUNTS,
  ...OPERATING,
];

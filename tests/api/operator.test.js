// noughts player, beside a running server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { resultBy, startGame } from "../support/games.js";
import { profilePath } from "../support/players.js";
import { runNoughts, serverForFile } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const server = await serverForFile();
const { api } = server;
const run = (...words) => runNoughts(["player", "--data-dir", server.dataDir, ...words]);
const signIn = (name, password) => api.send("POST", "/api/sessions", { name, password });

/** A game under way for a new player of this name, and their socket on it. */
async function seat(name) {
  const table = await startGame(server, {}, { x: await api.newPlayer({ name }) });
  await table.play("a1 b2");
  return { table, socket: await openSocket(table.x, table.id) };
}

test("a rename shows at once in the player's open games", async () => {
  const { socket } = await seat("-Rude Name");
  const { status, stdout } = await run("rename", "--", "-rude name", "Polite");
  assert.deepEqual([status, stdout], [0, "-Rude Name is now called Polite.\n"]);
  await socket.game(({ players }) => players.x.name === "Polite");
  await socket.close();
});

test("a reset prints a password that works, and signs the player out everywhere", async () => {
  const { table, socket } = await seat("Forgetful");
  const invented = (await run("reset-password", "Forgetful")).stdout.trim();
  assert.equal(await socket.closed(), 1008);
  await assertProblem(table.x.send("GET", "/api/me"), 401, "unauthorized");
  assert.deepEqual((await signIn("Forgetful", invented)).body.player, table.x.player);

  assert.equal((await run("reset-password", "Forgetful", "chosen for them")).status, 0);
  await assertProblem(signIn("Forgetful", invented), 401, "bad_login");
  assert.equal((await signIn("Forgetful", "chosen for them")).status, 201);
});

test("a deletion closes the player's socket and resigns their game", async () => {
  const { table, socket } = await seat("Abuser");
  assert.equal((await run("delete", "Abuser")).status, 0);
  assert.equal(await socket.closed(), 1008);
  await assertProblem(api.send("GET", profilePath(table.x)), 404, "not_found");
  assert.deepEqual((await api.get(`${table.path}?turn=o`)).result, resultBy("resign", "o"));
});

test("a mistake gets one sentence and changes nothing", async () => {
  const ada = await api.newPlayer({ name: "Ada" });
  const cases = [
    [["expel", "Ada"], 2, /no task "expel"; see noughts player --help/],
    [["ban", "Bot level 1"], 1, /own bots/],
    [["rename", "Ada"], 2, /NEW_NAME/],
    [["delete", "Ada", "Lovelace"], 2, /quotes/],
    [["delete", "Nobody"], 1, /No player has the name "Nobody"/],
    [["delete", "Bot level 1"], 1, /own bots/],
    [["rename", "Ada", "bot LEVEL 2"], 1, /already has/],
    [["rename", "Ada", "a/b"], 1, /slash/],
    [["reset-password", "Ada", "short"], 1, /8 characters/],
  ];
  for (const [words, expected, cause] of cases) {
    const { status, stderr } = await run(...words);
    assert.equal(status, expected, stderr);
    assert.match(stderr, /^[^\n]+\n$/);
    assert.match(stderr, cause);
  }
  assert.deepEqual(await ada.get("/api/me"), ada.player);
});

// Moderators, bans, and the operator's rules for names.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, openGame, resultBy, startGame, X_WINS } from "../../support/games.js";
import { operations } from "../../support/openapi.js";
import { playGame, profilePath } from "../../support/players.js";
import { runNoughts, serverForFile } from "../../support/server.js";
import { openSocket } from "../../support/socket.js";
import { ROOT, temporaryFolder } from "../../support/system.js";
import { openContest } from "../../support/tournaments.js";

const words = join(temporaryFolder(), "words.txt");
const startingList = readFileSync(join(ROOT, "docs/blocked-words.txt"), "utf8");
writeFileSync(words, `\ufeff${startingList}\r\n  *turnip* \r\n笨蛋\r\n`);

const server = await serverForFile();
const strict = await serverForFile({ database: server.database, args: ["--blocked-words", words] });
const { api } = server;

async function operator(...args) {
  const { status, stdout, stderr } = await runNoughts([
    ...["player", ...args],
    ...["--database", server.database],
  ]);
  assert.equal(status, 0, stderr);
  return stdout;
}

async function newModerator(name) {
  const client = await api.newPlayer({ name });
  await operator("promote", name);
  return client;
}

const moderator = await newModerator("Warden");
const pathOf = ({ player }) => `/api/moderation/players/${player.id}`;
const act = (target, action, fields) => moderator.post(pathOf(target), { action, ...fields });
const ranked = async () =>
  (await api.get("/api/leaderboard?limit=200")).rows.map(({ name }) => name);

async function loggedAbout({ player }) {
  const { entries } = await moderator.get("/api/moderation/log");
  return entries
    .filter((entry) => entry.player.id === player.id)
    .map((entry) => [entry.moderator?.name ?? null, entry.action, entry.old_name]);
}

test("every moderators' route refuses a stranger, a guest, a player and a demoted one", async () => {
  const victim = await api.newPlayer({ name: "Victim" });
  const demoted = await newModerator("Former");
  await demoted.get("/api/moderation/log");
  await operator("demote", "Former");
  const callers = [await api.newPlayer(), await api.newPlayer({ name: "Plain" }), demoted];

  const routes = operations.filter(({ path }) => path.startsWith("/api/moderation"));
  assert.equal(routes.length, 3);
  for (const { method, path } of routes) {
    const body = method === "GET" ? undefined : { action: "ban" };
    const send = (client) => client.send(method, path.replace("{id}", victim.player.id), body);
    await assertProblem(send(api), 401, "unauthorized");
    for (const caller of callers) await assertProblem(send(caller), 403, "not_allowed");
  }
  assert.deepEqual(await loggedAbout(victim), []);
  assertHas(await demoted.get("/api/session"), { moderator: false });
  assertHas(await moderator.get("/api/session"), { moderator: true });
});

test("a moderator finds players by the start of a name, and sees the newest names", async () => {
  const first = await api.newPlayer({ name: "Zoë One" });
  await api.newPlayer({ name: "ZOË two" });
  await api.newPlayer();
  const names = async (query) =>
    (await moderator.get(`/api/moderation/players${query}`)).players.map(({ name }) => name);
  assert.deepEqual(await names(`?name=${encodeURIComponent("zoë")}`), ["Zoë One", "ZOË two"]);
  assert.deepEqual(await names("?name=%25"), []);

  await first.patch("/api/me", { name: "Latest" });
  assert.deepEqual((await names("")).slice(0, 2), ["Latest", "ZOË two"]);
});

test("a name that a moderator changes cannot be changed back until it is unlocked", async () => {
  const rude = await api.newPlayer({ name: "Rude" });
  const table = await startGame(server, {}, { x: rude });
  const watcher = await openSocket(strict.api, table.id);
  await watcher.game();
  assertHas(await act(rude, "rename", { name: "Polite" }), { name: "Polite", name_locked: true });
  await watcher.game(({ players }) => players.x.name === "Polite");
  await watcher.close();

  await assertProblem(rude.send("PATCH", "/api/me", { name: "Rude" }), 403, "not_allowed", /lock/);
  assertHas(await rude.get("/api/session"), { can_pick_name: false });
  assert.match((await act(rude, "rename")).name, /^\w+ \w+ \d+$/);
  await act(rude, "unlock");
  await rude.patch("/api/me", { name: "Reformed" });
  await operator("lock", "Reformed");
  await assertProblem(rude.send("PATCH", "/api/me", { name: "Rude" }), 403, "not_allowed");
  assert.deepEqual(await loggedAbout(rude), [
    [null, "lock", null],
    ["Warden", "unlock", null],
    ["Warden", "rename", "Polite"],
    ["Warden", "rename", "Rude"],
  ]);

  await rude.delete("/api/me");
  assert.deepEqual(new Set((await loggedAbout(rude)).map((entry) => entry[2])), new Set([null]));
});

test("a locked name cannot be changed by joining a tournament", async () => {
  const rude = await api.newPlayer({ name: "Ruder" });
  await act(rude, "rename", { name: "Politer" });
  const path = `${(await openContest(server)).path}/join`;
  await assertProblem(rude.send("POST", path, { name: "Ruder" }), 403, "not_allowed", /lock/);
  assertHas((await rude.post(path, { name: "Politer" })).standings[0], { name: "Politer" });
});

test("a ban ends open games, holds on every server, and can be lifted", async () => {
  const cheat = await api.newPlayer({ name: "Cheat" });
  const won = await playGame(server, X_WINS, { x: cheat });
  const table = await startGame(server, {}, { x: cheat });
  await table.play("a1 a2");
  const waiting = await openGame(server, { opponent: "anyone" }, cheat);
  const open = await openGame(server);
  const socket = await openSocket(cheat.at(strict.url), table.id);

  await operator("ban", "Cheat");
  assert.deepEqual((await table.read()).result, resultBy("resign", "o"));
  assertHas(await waiting.read(), { status: "aborted" });
  assert.ok(!(await ranked()).includes("Cheat"));
  socket.send({ type: "move", move: "b2" });
  assertHas(await socket.next("error"), { code: "banned" });
  await socket.close();

  const changes = [
    ["POST", "/api/games", {}],
    ["POST", `${open.path}/join`],
    ["POST", `/api/games/${won.id}/rematch`],
    ["POST", "/api/players"],
    ["POST", "/api/me/transfers"],
    ["PUT", "/api/me/password", { password: "long enough" }],
    ["PATCH", "/api/me", { name: "Fresh" }],
    ["DELETE", "/api/me"],
  ];
  for (const change of changes) {
    await assertProblem(cheat.at(strict.url).send(...change), 403, "banned");
  }
  await assertProblem(table.attempt("o", "rematch"), 403, "not_allowed");

  await act(cheat, "unban");
  assert.ok((await ranked()).includes("Cheat"));
  await cheat.post(`${open.path}/join`);
});

test("an unranked player plays on unlisted, and gets their results back", async () => {
  const suspect = await api.newPlayer({ name: "Suspect" });
  await playGame(server, X_WINS, { x: suspect });
  await act(suspect, "unrank");
  await act(suspect, "unrank");
  await playGame(server, "a1 a2 b1 b2 c1", { x: suspect }, { mode: "grid-4x4-3" });
  assert.ok(!(await ranked()).includes("Suspect"));
  assert.deepEqual((await api.get("/api/leaderboard?mode=grid-4x4-3")).rows.length, 1);
  assertHas(await api.get(profilePath(suspect)), { stats: [] });

  await act(suspect, "rerank");
  assert.equal((await api.get(profilePath(suspect))).stats.length, 2);
  assert.equal((await loggedAbout(suspect)).length, 2, "a repeat is not logged");
});

test("a moderator cannot promote, nor act on a moderator or the site's bots", async () => {
  const [other, plain] = [await newModerator("Other"), await api.newPlayer()];
  const bot = { player: await api.get("/api/players/Bot%20level%201") };
  const send = (target, body) => moderator.send("POST", pathOf(target), body);
  await assertProblem(send(plain, { action: "promote" }), 400, "bad_request");
  await assertProblem(send(plain, { action: "ban", name: "X" }), 400, "bad_request");
  await assertProblem(send(plain, { action: "rename", name: "warden" }), 409, "name_taken");
  await assertProblem(send({ player: { id: "999999" } }, { action: "ban" }), 404, "not_found");
  for (const target of [other, moderator, bot]) {
    await assertProblem(send(target, { action: "ban" }), 403, "not_allowed");
  }
  await operator("ban", "Other");
  await assertProblem(other.send("GET", "/api/moderation/log"), 403, "banned");
});

describe("blocked words", () => {
  const create = (name) => strict.api.send("POST", "/api/players", { name });

  test("are found through case, accents, punctuation and digits", async () => {
    const names =
      "admin|The Admin|TheAdmin|a.d.m.i.n|4dm1n|ＡＤＭÍＮ|Administrator|mod99|xTURNIPx|大笨蛋啊";
    for (const name of names.split("|"))
      await assertProblem(create(name), 400, "bad_name", /block/);
  });

  test("do not catch innocent words", async () => {
    for (const name of ["Badminton", "Modest Mouse", "Beetroot", "Ecosystem"]) {
      assert.equal((await create(name)).status, 201, name);
    }
  });

  test("hold wherever a name is typed", async () => {
    const client = await strict.api.newPlayer();
    const { path } = await openGame(server);
    const replies = [
      client.send("PATCH", "/api/me", { name: "admin" }),
      strict.api.send("POST", "/api/games", { name: "admin" }),
      strict.api.send("POST", `${path}/join`, { name: "admin" }),
      client.send("POST", "/api/games", { opponent: "local", labels: { x: "admin" } }),
    ];
    for (const reply of replies) await assertProblem(reply, 400, "bad_name", /block/);
  });

  test("that cannot be read stop the start, with the cause", async () => {
    const cases = [
      ["fine\nno, commas\n", /Line 2/],
      [Buffer.from("\ufeffadmin", "utf16le"), /not UTF-8/],
    ];
    for (const [content, cause] of cases) {
      const file = join(temporaryFolder(), "bad.txt");
      writeFileSync(file, content);
      const args = ["--database", server.database, "--port", "0", "--blocked-words", file];
      const { status, stderr } = await runNoughts(["serve", ...args]);
      assert.equal(status, 2);
      assert.match(stderr, cause);
    }
  });
});

test("with made-up names only, nobody can type one", async () => {
  const site = await serverForFile({ database: server.database, args: ["--made-up-names"] });
  const client = await site.api.newPlayer();
  await assertProblem(site.api.send("POST", "/api/games", { name: "Ada" }), 400, "bad_name");
  await assertProblem(client.send("PATCH", "/api/me", { name: "Ada" }), 400, "bad_name");
  assertHas(await site.api.get("/api/session"), { can_pick_name: false });
});

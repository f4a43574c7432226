// Names, wherever one can be given or looked up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { profilePath } from "../../support/players.js";
import { serverForFile } from "../../support/server.js";
import { languageFiles, sentencesOf } from "../../support/translations.js";
import { together } from "../../support/wait.js";

const server = await serverForFile();
const { api } = server;

test("a name is taken in every spelling that folds to it", async () => {
  await api.newPlayer({ name: "Robin" });
  const other = await api.newPlayer();
  for (const name of ["rOBIN", " Robin ", "Ｒｏｂｉｎ", "Ro\u200bbin"]) {
    await assertProblem(api.send("POST", "/api/players", { name }), 409, "name_taken");
    await assertProblem(api.send("POST", "/api/games", { name }), 409, "name_taken");
    await assertProblem(other.send("PATCH", "/api/me", { name }), 409, "name_taken");
    assert.equal((await api.get(profilePath({ player: { name } }))).name, "Robin");
  }
});

test("a player can respell their own name, and an old name is free again", async () => {
  const player = await api.newPlayer({ name: "ada" });
  assert.equal((await player.patch("/api/me", { name: "Ada" })).name, "Ada");
  await player.patch("/api/me", { name: "Lovelace" });
  assert.equal((await api.newPlayer({ name: "Ada" })).player.name, "Ada");
});

test("of many who ask for one name at once, one gets it", async () => {
  const guests = await together(8, () => api.newPlayer());
  const replies = await Promise.all(
    guests.flatMap((guest) => [
      guest.send("PATCH", "/api/me", { name: "Wanted" }),
      api.send("POST", "/api/players", { name: "WANTED" }),
    ]),
  );
  const refused = replies.filter(({ body }) => body.code === "name_taken");
  assert.equal(refused.length, replies.length - 1);
  assert.equal(replies.filter(({ status }) => status < 300).length, 1);
});

test("a name stays text in any script and with any punctuation", async () => {
  const names = [
    "李小龍",
    "👩‍👩‍👧 Åsa",
    "'; DROP TABLE x; --",
    '{"a",NULL}\\',
    "100% a+b?#",
    "%s%n",
    "<b>&",
  ];
  for (const name of names) {
    const player = await api.newPlayer({ name });
    assert.deepEqual(await api.get(profilePath(player)), {
      ...player.player,
      name,
      stats: [],
      puzzles: null,
    });
  }
});

test("an unusable name is refused with its cause, and finds nobody", async () => {
  const guest = await api.newPlayer();
  const cases = [
    ["", /visible/],
    ["\ufffc", /U\+FFFC/],
    ["\u{1d159}", /U\+1D159/],
    ["Robin\u{13441}", /U\+13441/],
    ["x".repeat(25), /24/],
    ["a/b", /slash/],
    ["...", /dots/],
    ["a\u202eb", /U\+202E/],
    ["a\nb", /U\+000A/],
    ["deleted player", /deleted/],
  ];
  for (const [name, cause] of cases) {
    await assertProblem(api.send("POST", "/api/players", { name }), 400, "bad_name", cause);
    await assertProblem(guest.send("PATCH", "/api/me", { name }), 400, "bad_name", cause);
    await assertProblem(api.send("GET", profilePath({ player: { name } })), 404, "not_found");
  }
  assert.deepEqual(await guest.get("/api/me"), guest.player);
});

test("a name that only an earlier version allowed still signs in, and has a profile", async () => {
  const [old, name, password] = [await api.newPlayer(), "Old\ufffc", "correct horse"];
  await server.sql("UPDATE players SET name = $1, name_key = lower($1) WHERE id = $2", [
    name,
    old.player.id,
  ]);
  await old.put("/api/me/password", { password });
  await old.put("/api/me/password", { password, current: password });
  assert.equal((await api.post("/api/sessions", { name, password })).player.id, old.player.id);
  assert.equal((await api.get(profilePath({ player: { name } }))).id, old.player.id);
});

const SWISS = { mode: "classic", system: "swiss", clock: { per_move: 3600 } };
const assertReserved = (reply) => assertProblem(reply, 409, "name_taken", /is kept for/);

test("nobody can pick what any language calls a deleted player or a bot of the site", async () => {
  for (const tag of languageFiles.keys()) {
    const words = sentencesOf(tag);
    const names = ["1", "6"].map((level) => words.get("terms.bot").replace("{{level}}", level));
    if (tag !== "en") names.push(words.get("terms.deleted_player"));
    for (const name of names) await assertReserved(api.send("POST", "/api/players", { name }));
  }

  const guest = await api.newPlayer();
  const path = `/api/tournaments/${(await guest.post("/api/tournaments", SWISS)).id}`;
  await guest.post(`${path}/join`);
  for (const name of [" GELO\u0308SCHTER  spieler", "Bot level 3"]) {
    await assertReserved(api.send("POST", "/api/games", { name }));
    await assertReserved(guest.send("PATCH", "/api/me", { name }));
    await assertReserved(guest.send("POST", `${path}/join`, { name }));
    await assertReserved(guest.send("PATCH", `${path}/players/${guest.player.id}`, { name }));
  }
  assert.equal((await guest.patch("/api/me", { name: "Bot Stufe 7" })).name, "Bot Stufe 7");
});

test("a player who had such a name before it was reserved goes on using it", async () => {
  const [old, name, password] = [await api.newPlayer({ name: "Old" }), "Bot Stufe 2", "a long one"];
  const { id } = old.player;
  await server.sql("UPDATE players SET name = $1, name_key = lower($1) WHERE id = $2", [name, id]);
  await old.put("/api/me/password", { password });
  assert.equal((await api.post("/api/sessions", { name, password })).player.id, id);
  assert.equal((await api.get(profilePath({ player: { name } }))).id, id);
  assert.equal((await old.patch("/api/me", { name })).name, name);
  assert.equal((await old.post("/api/games", { name, mark: "x" })).players.x.name, name);

  const path = `/api/tournaments/${(await old.post("/api/tournaments", SWISS)).id}`;
  assert.equal((await old.post(`${path}/join`, { name })).standings[0].name, name);
  assert.equal((await old.patch(`${path}/players/${id}`, { name })).standings[0].name, name);
});

// Passwords, transfer links, signing out, and the limits on guessing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, Client } from "../../support/client.js";
import { startGame } from "../../support/games.js";
import { serverForFile, startServer } from "../../support/server.js";
import { openSocket } from "../../support/socket.js";
import { together } from "../../support/wait.js";

const server = await serverForFile({ rateLimit: true, args: ["--trusted-proxy", "127.0.0.1"] });
const { api } = server;
const PASSWORD = "correct horse";

const cookieOf = (reply) => reply.headers["set-cookie"]?.[0] ?? "";
const [cookieName] = cookieOf(await api.send("POST", "/api/players")).split("=");
const browserOf = ({ token }) => api.with({ cookie: `${cookieName}=${token}` });
const attempt = (body, from = api) => from.send("POST", "/api/sessions", body);
const signIn = async (body) => new Client(server.url, await api.post("/api/sessions", body));
const assertEnded = (client) => assertProblem(client.send("GET", "/api/me"), 401, "unauthorized");

/** A visitor, as the trusted proxy reports it. The addresses are those kept for documentation. */
const visitor = (address) => api.with({ "x-forwarded-for": address });

async function member(name) {
  const player = await api.newPlayer({ name });
  await player.put("/api/me/password", { password: PASSWORD });
  return player;
}

async function secondDevice(player) {
  const { code } = await player.post("/api/me/transfers");
  return signIn({ code });
}

/** Guesses wrongly, once from each address, and returns the statuses in rising order. */
async function guess(name, addresses) {
  const wrong = (address) => attempt({ name, password: "wrong" }, visitor(address));
  return (await Promise.all(addresses.map(wrong))).map(({ status }) => status).sort();
}

/** Makes it as if `ms` had not passed, since a busy machine hashes slowly enough to earn a guess. */
const unforgive = (ms) =>
  server.sql("UPDATE guesses SET forgiven_at_ms = forgiven_at_ms + $1", [Math.floor(ms)]);

test("a password signs another device in, under any spelling of the name", async () => {
  const ada = await member("Ada");
  const reply = await attempt({ name: " ADA", password: PASSWORD });
  assert.deepEqual([reply.status, reply.body.player], [201, ada.player]);
  assert.match(cookieOf(reply), new RegExp(`=${reply.body.token};.*HttpOnly`));
  assert.deepEqual(await browserOf(reply.body).get("/api/me"), await ada.get("/api/me"));
});

test("only hashes of passwords, tokens and codes are stored, and none is logged", async () => {
  const player = await member("Hashed");
  const { code } = await player.post("/api/me/transfers");
  const [{ stored }] = await server.sql(
    `SELECT concat(p, encode(t.hash, 'escape'), encode(c.hash, 'escape')) AS stored
     FROM players p JOIN tokens t ON t.player_id = p.id JOIN transfers c ON c.token_hash = t.hash
     WHERE p.id = $1`,
    [player.player.id],
  );
  assert.match(stored, /\$argon2id\$v=19\$m=65536,t=2/);
  for (const secret of [PASSWORD, player.token, code]) {
    assert.ok(!(stored + server.log).includes(secret));
  }
});

test("a wrong password, an unknown name and a name with no password fail alike", async () => {
  await member("Known");
  await api.newPlayer({ name: "Open" });
  const names = ["Known", "Unknown", "Open", "Bot level 1", "a/b"];
  const replies = await Promise.all(names.map((name) => attempt({ name, password: "" })));
  for (const reply of replies) {
    await assertProblem(reply, 401, "bad_login");
    assert.deepEqual([reply.text, cookieOf(reply)], [replies[0].text, ""]);
  }
});

test("a password matches however its accents were typed", async () => {
  const player = await api.newPlayer({ name: "Accents" });
  await player.put("/api/me/password", { password: "caf\u00e9 au lait" });
  assert.equal((await attempt({ name: "Accents", password: "cafe\u0301 au lait" })).status, 201);
});

test("an unfit password, or a muddled sign-in, is refused with its cause", async () => {
  const guest = await api.newPlayer();
  const put = (body) => guest.send("PUT", "/api/me/password", body);
  await assertProblem(put({}), 400, "bad_request", /password/);
  await assertProblem(put({ password: "七文字のひみつ" }), 400, "bad_request", /8 characters/);
  await assertProblem(put({ password: "x".repeat(1025) }), 400, "bad_request", /1024 bytes/);
  await assertProblem(attempt({ name: "Ada" }), 400, "bad_request", /password/);
  await assertProblem(attempt({ name: "Ada", code: "x" }), 400, "bad_request", /either/);
});

test("changing a password needs the old one, and ends other tokens, sockets and links", async () => {
  const player = await api.newPlayer({ name: "Changer" });
  const phone = await secondDevice(player);
  await player.put("/api/me/password", { password: PASSWORD });
  const socket = await openSocket(phone, (await startGame(server, {}, { x: phone })).id);
  const { code } = await player.post("/api/me/transfers");

  const change = (current) =>
    player.send("PUT", "/api/me/password", { password: "new horse", current });
  await assertProblem(change(), 401, "bad_login", /current/);
  await assertProblem(change("wrong"), 401, "bad_login", /current/);
  assert.deepEqual(await phone.get("/api/me"), player.player);
  assert.equal((await change(PASSWORD)).status, 204);

  await assertEnded(phone);
  assert.equal(await socket.closed(), 1008);
  await assertProblem(attempt({ code }), 401, "bad_login");
  await assertProblem(attempt({ name: "Changer", password: PASSWORD }), 401, "bad_login");
  await signIn({ name: "Changer", password: "new horse" });
  assert.deepEqual(await player.get("/api/me"), player.player);
});

test("a transfer link brings a guest's seat along, once, and a preview does not use it", async () => {
  const table = await startGame(server);
  const { code, url } = await table.x.post("/api/me/transfers");
  assert.equal(url, `${server.url}/signin#${code}`);
  assert.equal((await fetch(url)).status, 200);

  const replies = await together(6, () => attempt({ code }));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [201, 401, 401, 401, 401, 401]);
  table.x = new Client(server.url, replies.find(({ status }) => status === 201).body);
  assert.equal((await table.play("b2")).ply, 1);
});

test("a transfer link lasts ten minutes", async () => {
  const player = await api.newPlayer();
  const agedBy = async (seconds) => {
    const { code } = await player.post("/api/me/transfers");
    await server.sql("UPDATE transfers SET expires_at_ms = expires_at_ms - $1", [seconds * 1000]);
    return attempt({ code });
  };
  assert.equal((await agedBy(570)).status, 201);
  await assertProblem(agedBy(600), 401, "bad_login", /10 minutes/);
});

test("signing out ends one token, with its cookie, socket and links, and no other", async () => {
  const table = await startGame(server);
  const shared = await secondDevice(table.x);
  const { code } = await shared.post("/api/me/transfers");
  const [leaving, staying] = await together(2, (i) => openSocket([shared, table.x][i], table.id));

  const reply = await browserOf(shared).send("DELETE", "/api/sessions/current");
  assert.equal(reply.status, 204);
  assert.match(cookieOf(reply), /Max-Age=0/);
  await assertEnded(shared);
  await assertProblem(attempt({ code }), 401, "bad_login");
  assert.equal(await leaving.closed(), 1008);

  staying.send({ type: "move", move: "b2" });
  await staying.game(({ ply }) => ply === 1);
  await table.x.delete("/api/me");
  assert.equal(await staying.closed(), 1008);
});

test("a token that ends at one server closes its sockets at another", async (t) => {
  const other = await startServer({ database: server.database });
  t.after(() => other.stop());
  const player = await member("Roaming");
  const { id } = await startGame(server, {}, { x: player });
  const endings = [
    (device) => device.delete("/api/sessions/current"),
    () => player.put("/api/me/password", { password: "new horse", current: PASSWORD }),
    () => player.delete("/api/me"),
  ];
  for (const end of endings) {
    const device = await secondDevice(player);
    const socket = await openSocket(device.at(other.url), id);
    await end(device);
    assert.equal(await socket.closed(), 1008);
    await assertEnded(device.at(other.url));
  }
});

test("a socket closes even if its server missed the news that its token ended", async () => {
  const table = await startGame(server);
  const socket = await openSocket(table.x, table.id);
  await server.sql("DELETE FROM tokens WHERE player_id = $1", [table.x.player.id]);
  await server.sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                    WHERE query ~* 'listen' AND pid <> pg_backend_pid()`);
  assert.equal(await socket.closed(), 1008);
});

test("the session says who is signed in, renews a good cookie and clears a bad one", async () => {
  const nobody = { player: null, has_password: false, moderator: false, can_pick_name: true };
  assert.deepEqual(await api.get("/api/session"), nobody);
  const stale = await browserOf({ token: "ended" }).send("GET", "/api/session");
  assert.deepEqual([stale.status, stale.body], [200, nobody]);
  assert.match(cookieOf(stale), /Max-Age=0/);

  const player = await member("Renewed");
  const good = await browserOf(player).send("GET", "/api/session");
  assert.deepEqual(good.body, {
    player: player.player,
    has_password: true,
    moderator: false,
    can_pick_name: true,
  });
  assert.match(cookieOf(good), /Max-Age=31536000/);
});

test("another site can neither sign a browser in nor act on its account", async () => {
  const player = await api.newPlayer();
  const origin = "https://other.example";
  const { code } = await player.post("/api/me/transfers");
  assert.equal(cookieOf(await attempt({ code }, api.with({ origin }))), "");

  const browser = browserOf(player).with({ origin });
  const writes = [
    "DELETE me",
    "PATCH me",
    "PUT me/password",
    "POST me/transfers",
    "DELETE sessions/current",
  ];
  for (const [method, path] of writes.map((write) => write.split(" "))) {
    await assertProblem(browser.send(method, `/api/${path}`), 403, "cross_site");
  }
});

test("one network gets ten guesses at a name, and cannot lock its owner out", async () => {
  await member("Target");
  const network = Array.from({ length: 11 }, (_, i) => `2001:db8::${i + 1}`);
  // Only the last few race, since a password that waits 5 s for its hash is refused as busy.
  for (const address of network.slice(0, 8)) {
    const sentAt = performance.now();
    assert.deepEqual(await guess("Target", [address]), [401]);
    if (address !== network[0]) await unforgive(performance.now() - sentAt);
  }
  assert.deepEqual(await guess("Target", network.slice(8)), [401, 401, 429]);

  const login = { name: "target", password: PASSWORD };
  const refused = await assertProblem(attempt(login, visitor(network[0])), 429, "rate_limited");
  assert.ok(refused.headers["retry-after"] <= 30);
  assert.equal((await attempt(login, visitor("192.0.2.1"))).status, 201);

  await server.sql("UPDATE guesses SET forgiven_at_ms = forgiven_at_ms - 30000");
  for (let i = 0; i < 2; i++) assert.equal((await attempt(login, visitor(network[0]))).status, 201);
});

test("guesses from many addresses add up for the name, whether or not anybody has it", async () => {
  await server.sql("DELETE FROM guesses");
  assert.deepEqual(await guess("Nobody", ["198.51.100.1"]), [401]);
  // That guess, as if it had been made many times over.
  await server.sql("UPDATE guesses SET forgiven_at_ms = now_ms() + 200000");
  assert.deepEqual(await guess("Nobody", ["198.51.100.2"]), [429]);
  assert.deepEqual(await guess("Nobody else", ["198.51.100.2"]), [401]);
});

// Cookies, other sites, and the site's own address.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { openGame, startGame } from "../../support/games.js";
import { HANDSHAKE } from "../../support/raw.js";
import { serverForFile } from "../../support/server.js";
import { openSocket } from "../../support/socket.js";

const PUBLIC_URL = "https://noughts.example";
const OTHER_SITE = "https://other.example";

const server = await serverForFile();
const published = await serverForFile({
  database: server.database,
  args: ["--public-url", `${PUBLIC_URL}/`],
});
const { api } = server;

const setCookie = (reply) => reply.headers["set-cookie"]?.[0];

/** A new player who is known by the cookie alone, as in a browser. */
async function visitor() {
  const reply = await api.send("POST", "/api/players");
  const cookie = setCookie(reply).split(";")[0];
  return Object.assign(api.with({ cookie }), { player: reply.body.player, cookie });
}

const wrongCookie = (await visitor()).cookie.replace(/=.*/, "=wrong");

describe("the cookie", () => {
  test("is set whenever a token is issued, and holds that token", async () => {
    const { path } = await openGame(server);
    for (const target of ["/api/players", "/api/games", `${path}/join`]) {
      const reply = await api.with({ origin: server.url }).send("POST", target);
      const [pair, ...attributes] = setCookie(reply).split("; ");
      assert.match(pair, new RegExp(`^noughts_token_\\d+=${reply.body.token}$`));
      assert.deepEqual(attributes.sort(), [
        "HttpOnly",
        "Max-Age=31536000",
        "Path=/",
        "SameSite=Lax",
      ]);
      assert.match(reply.headers["cache-control"], /no-store/);
    }
  });

  test("is Secure only when the public URL is https", async () => {
    assert.match(setCookie(await published.api.send("POST", "/api/players")), /; Secure/);
    const byName = api.with({ host: "den.test:8080", origin: "http://den.test:8080" });
    assert.doesNotMatch(setCookie(await byName.send("POST", "/api/players")), /Secure/);
  });

  test("signs its owner in among other cookies, and is renewed", async () => {
    const { cookie, player } = await visitor();
    const browser = api.with({ cookie: `not${wrongCookie}; ${cookie}; theme=dark` });
    assert.deepEqual(await browser.get("/api/me"), player);
    const reply = await browser.send("GET", "/api/session");
    assert.deepEqual(reply.body, {
      player,
      has_password: false,
      moderator: false,
      can_pick_name: true,
    });
    assert.ok(setCookie(reply).startsWith(`${cookie};`));
    assert.match(setCookie(reply), /Max-Age=31536000/);
  });

  test("gives way to a bearer token", async () => {
    const [browser, ada] = [await visitor(), await api.newPlayer()];
    assert.deepEqual(await ada.with({ cookie: browser.cookie }).get("/api/me"), ada.player);
    const reply = await browser.with({ authorization: "Bearer wrong" }).send("GET", "/api/me");
    await assertProblem(reply, 401, "unauthorized");
    assert.equal(setCookie(reply), undefined);
  });

  test("is cleared when it is wrong, and makes no guest", async () => {
    const browser = api.with({ cookie: wrongCookie });
    const { path } = await openGame(server);
    for (const [method, target] of [
      ["GET", "/api/me"],
      ["POST", "/api/games"],
      ["POST", `${path}/join`],
      ["POST", `${path}/resign`],
    ]) {
      const reply = await assertProblem(browser.send(method, target), 401, "unauthorized");
      assert.match(setCookie(reply), /^noughts_token_\d+=;.*Max-Age=0/);
    }
  });

  test("is not needed for reading, so a wrong one does no harm there", async () => {
    const browser = api.with({ cookie: wrongCookie });
    await browser.get((await startGame(server)).path);
    assert.deepEqual(await browser.get("/api/session"), {
      player: null,
      has_password: false,
      moderator: false,
      can_pick_name: true,
    });
  });
});

describe("another site", () => {
  test("may read any reply, without credentials", async () => {
    for (const path of ["/api/modes", "/api/nothing", "/api/me", "/api/openapi.json"]) {
      const { headers } = await api.with({ origin: OTHER_SITE }).send("GET", path);
      assert.equal(headers["access-control-allow-origin"], "*", path);
      assert.equal(headers["access-control-allow-credentials"], undefined);
    }
    const { headers } = await api.with({ origin: OTHER_SITE }).send("GET", "/api/modes");
    assert.match(headers["access-control-expose-headers"], /\*|ETag.*Retry-After/i);
  });

  test("passes its preflight for a token and JSON", async () => {
    const preflight = api.with({
      origin: OTHER_SITE,
      "access-control-request-method": "DELETE",
      "access-control-request-headers": "authorization,content-type",
    });
    const { status, headers } = await preflight.send("OPTIONS", "/api/games/nosuchgame00/draw");
    assert.deepEqual([status, headers["access-control-allow-origin"]], [204, "*"]);
    assert.match(headers["access-control-allow-methods"], /DELETE/);
    assert.match(headers["access-control-allow-headers"], /authorization/i);
    assert.match(headers["access-control-allow-headers"], /content-type/i);
  });

  test("may play with a bearer token", async () => {
    const x = (await api.newPlayer()).with({ origin: OTHER_SITE, cookie: wrongCookie });
    assert.equal((await (await startGame(server, {}, { x })).play("a1")).ply, 1);
  });

  test("changes nothing with a visitor's cookie", async () => {
    const x = await visitor();
    const table = await startGame(server, {}, { x });
    for (const origin of [
      OTHER_SITE,
      "null",
      "http://127.0.0.1",
      `${server.url}0`,
      `${server.url}.other.example`,
      `${OTHER_SITE}/${server.url}`,
    ]) {
      for (const [method, path, body] of [
        ["POST", `${table.path}/moves`, { move: "a1" }],
        ["POST", `${table.path}/abort`],
        ["POST", "/api/games"],
        ["PATCH", "/api/me", { name: "Forged" }],
        ["DELETE", "/api/me"],
      ]) {
        await assertProblem(x.with({ origin }).send(method, path, body), 403, "cross_site");
      }
    }
    assert.deepEqual((await x.get("/api/me/games")).games, [await table.read()]);
    assert.deepEqual([table.game.status, table.game.ply], ["playing", 0]);
    assert.deepEqual(await x.get("/api/me"), x.player);
  });

  test("cannot open a WebSocket with a visitor's cookie, but can watch without", async () => {
    const x = await visitor();
    const table = await startGame(server, {}, { x });
    const forged = x.with({ ...HANDSHAKE, origin: OTHER_SITE }).send("GET", `${table.path}/ws`);
    await assertProblem(forged, 403, "cross_site");

    const watcher = await openSocket(api.with({ origin: OTHER_SITE }), table.id);
    const own = await openSocket(x.with({ origin: server.url }), table.id);
    own.send({ type: "move", move: "a1" });
    await watcher.game((game) => game.ply === 1);
    await Promise.all([watcher.close(), own.close()]);
  });

  test("never sets, renews or clears the cookie", async () => {
    const other = api.with({ origin: OTHER_SITE });
    const { path } = await openGame(server);
    const { code } = await (await api.newPlayer()).post("/api/me/transfers");
    const leaving = (await api.newPlayer()).with({ origin: OTHER_SITE });
    for (const reply of await Promise.all([
      other.send("POST", "/api/players"),
      other.send("POST", "/api/games"),
      other.send("POST", `${path}/join`),
      other.send("POST", "/api/sessions", { code }),
      other.with({ cookie: (await visitor()).cookie }).send("GET", "/api/session"),
      other.with({ cookie: wrongCookie }).send("GET", "/api/me"),
      leaving.send("DELETE", "/api/sessions/current"),
    ])) {
      assert.equal(setCookie(reply), undefined, reply.text);
    }
  });
});

describe("the site's own address", () => {
  test("is the request's Host, so each reader gets a link that works", async () => {
    const table = await startGame(server);
    const den = api.with({ host: "den.test:8080" });
    const sockets = [await openSocket(api, table.id), await openSocket(den, table.id)];
    await table.play("a1");
    const pushed = await Promise.all(sockets.map((s) => s.game((game) => game.ply === 1)));
    const urls = [server.url, "http://den.test:8080"].map((origin) => `${origin}/g/${table.id}`);
    assert.deepEqual([pushed[0].url, pushed[1].url], urls);
    assert.equal((await den.get(table.path)).url, urls[1]);
    await Promise.all(sockets.map((socket) => socket.close()));
  });

  test("is the public URL when there is one", async () => {
    const { id, url } = await published.api.with({ host: "den.test" }).post("/api/games");
    assert.equal(url, `${PUBLIC_URL}/g/${id}`);
  });

  test("may be either of them in Origin", async () => {
    const browser = (await visitor()).at(published.url);
    for (const origin of [PUBLIC_URL, published.url]) {
      await browser.with({ origin }).post("/api/games");
    }
    const insecure = browser.with({ origin: PUBLIC_URL.replace("https", "http") });
    await assertProblem(insecure.send("POST", "/api/games"), 403, "cross_site");
  });
});

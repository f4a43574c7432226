// Whom a request acts for: the Noughts-Player header, and cookies among other sites and proxies.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { openGame, startGame } from "../../support/games.js";
import { operations } from "../../support/openapi.js";
import { serverForFile } from "../../support/server.js";

const server = await serverForFile();
const neighbour = await serverForFile();
const { api } = server;

const claiming = (client, id) => client.with({ "noughts-player": id });

/** A browser's cookies for one host, which all the host's ports share. */
class Browser {
  constructor(cookies = {}) {
    this.cookies = new Map(Object.entries(cookies));
  }

  at(site) {
    const cookie = [...this.cookies].map((pair) => pair.join("=")).join("; ");
    return site.api.with({ cookie });
  }

  async send(site, method, path, body) {
    const reply = await this.at(site).send(method, path, body);
    for (const header of reply.headers["set-cookie"] ?? []) {
      const [name, value] = header.split(";")[0].split("=");
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return reply.body;
  }

  async playerAt(site) {
    return (await this.send(site, "GET", "/api/session")).player;
  }
}

describe("Noughts-Player", () => {
  test("lets a caller who is right go on", async () => {
    const x = await api.newPlayer();
    const table = await startGame(server, {}, { x: claiming(x, x.player.id) });
    assert.equal((await table.play("b2")).ply, 1);
    assert.ok((await claiming(api, "none").post("/api/games")).token);
  });

  test("stops every route that changes something, and leaves the cookie alone", async () => {
    const browser = new Browser();
    const { player } = await browser.send(server, "POST", "/api/players");
    const table = await startGame(server, {}, { x: browser.at(server) });
    const other = (await api.newPlayer()).player.id;
    const [cookieName] = browser.cookies.keys();
    const callers = [
      claiming(browser.at(server), other),
      claiming(browser.at(server), "none"),
      claiming(api, player.id),
      claiming(new Browser({ [cookieName]: "ended" }).at(server), player.id),
      claiming(table.o, player.id),
    ];
    const changes = operations.filter(({ method }) => method !== "GET");
    assert.ok(changes.length >= 20);
    for (const { method, path } of changes) {
      for (const caller of callers) {
        const sent = caller.send(method, path.replace(/{\w+}/g, table.id));
        const reply = await assertProblem(sent, 409, "wrong_player");
        assert.equal(reply.headers["set-cookie"], undefined);
      }
    }
    assert.deepEqual(await browser.playerAt(server), player);
    assert.equal((await table.read()).version, 2);
  });

  test("must be an id or none", async () => {
    for (const id of ["0", "-1", "Ada", "1.5", "9".repeat(30)]) {
      const reply = claiming(api, id).send("POST", "/api/games");
      await assertProblem(reply, 400, "bad_request", /Noughts-Player/);
    }
  });

  test("may be sent from another site", async () => {
    const { headers } = await api.send("OPTIONS", "/api/games");
    assert.match(headers["access-control-allow-headers"], /Noughts-Player/);
  });
});

describe("two sites on one host", () => {
  test("each keep their own player", async () => {
    const browser = new Browser();
    const here = await browser.send(server, "POST", "/api/players", { name: "Here" });
    assert.equal(await browser.playerAt(neighbour), null);
    const there = await browser.send(neighbour, "POST", "/api/players", { name: "There" });
    assert.deepEqual(await browser.playerAt(server), here.player);
    await browser.send(server, "DELETE", "/api/sessions/current");
    assert.deepEqual(await browser.playerAt(neighbour), there.player);
  });

  test("leave a cookie from version 1.0 to the site that made it, which renames it", async () => {
    const { player, token } = await api.newPlayer();
    const browser = new Browser({ noughts_token: token });
    assert.equal(await browser.playerAt(neighbour), null);
    assert.ok((await browser.send(neighbour, "POST", "/api/games")).token);
    await browser.send(neighbour, "DELETE", "/api/me");
    assert.deepEqual([...browser.cookies], [["noughts_token", token]]);

    await claiming(browser.at(server), player.id).post("/api/games");
    assert.deepEqual(await browser.playerAt(server), player);
    assert.match([...browser.cookies.keys()].join(), /^noughts_token_\d+$/);
    assert.deepEqual(await browser.playerAt(server), player);
  });
});

test("the player of a cookie from version 1.0 does not return when the next signs out", async () => {
  const browser = new Browser({ noughts_token: (await api.newPlayer()).token });
  const { code } = await (await api.newPlayer()).post("/api/me/transfers");
  await browser.send(server, "POST", "/api/sessions", { code });
  await browser.send(server, "DELETE", "/api/sessions/current");
  assert.equal(await browser.playerAt(server), null);
});

test("a proxy's Basic credentials are ignored, with or without a cookie", async () => {
  const behindProxy = api.with({ authorization: `Basic ${btoa("school:secret")}` });
  assert.equal((await behindProxy.get("/api/session")).player, null);
  const joined = await behindProxy.send("POST", `${(await openGame(server)).path}/join`);
  const cookie = joined.headers["set-cookie"][0].split(";")[0];
  const player = await behindProxy.with({ cookie }).get("/api/me");
  assert.deepEqual(player, joined.body.players[joined.body.you]);
});

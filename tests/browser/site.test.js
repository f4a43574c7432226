// The site as a whole: its weight, installing it, its help, and what a failure looks like.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { openGame, startGame } from "../support/games.js";
import { languageFiles } from "../support/translations.js";
import { phone, siteForFile } from "./support.js";

const { server, visit } = await siteForFile();

const GAME_PAGE_BUDGET = 60_000;

const fetchBytes = async (url) =>
  (await server.api.send("GET", new URL(url, server.url).pathname)).bytes;

const pngSize = (bytes) => `${bytes.readUInt32BE(16)}x${bytes.readUInt32BE(20)}`;

/** The bytes that are sent. A reply of the API is counted as a proxy would compress it. */
async function gzippedSize(url, language) {
  const client = server.api.with({ "accept-encoding": "gzip", "accept-language": language });
  const { headers, bytes } = await client.send("GET", new URL(url).pathname);
  return (headers["content-encoding"] ? bytes : gzipSync(bytes)).length;
}

/** The size of a game's page and all that it fetches once it shows `selector`, in each language. */
async function weigh({ id, x }, selector) {
  const urls = new Set();
  const prepare = (page) => {
    page.on("request", (request) => urls.add(request.url()));
    // With its time stopped, the page cannot take a slow socket for a dead one, and start to poll.
    return page.clock.pauseAt(Date.now() + 3_600_000);
  };
  const visitor = await visit(`/g/${id}`, { as: x, prepare });
  await visitor.sees(selector);
  await visitor.page.waitForFunction(() => [...document.images].every((it) => it.complete));
  // A headless browser does not ask for these, but a real one does.
  const extras = visitor.page.locator("link[rel=icon], link[rel=manifest]");
  for (const url of await extras.evaluateAll((links) => links.map(({ href }) => href)))
    urls.add(url);

  assert.ok([...urls].some((url) => url.endsWith("views/board.js")));
  const weights = {};
  for (const language of languageFiles.keys()) {
    const sizes = await Promise.all([...urls].map((url) => gzippedSize(url, language)));
    weights[language] = sizes.reduce((sum, size) => sum + size);
  }
  return weights;
}

test("the game page is under 60 KB gzipped in every language, waiting and in play", async (t) => {
  const waiting = await weigh(await openGame(server, { mode: "ultimate" }), ".scan img");
  const playing = await weigh(await startGame(server, { mode: "ultimate" }), ".reactions");
  const report = JSON.stringify({ waiting, playing });
  t.diagnostic(report);
  const heaviest = Math.max(...Object.values(waiting), ...Object.values(playing));
  assert.ok(heaviest < GAME_PAGE_BUDGET, `It weighs ${report}.`);
});

test("it can be installed, with icons of the sizes that the manifest states", async () => {
  const { page, context } = await visit("/");
  const { errors, data } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  assert.deepEqual([errors, display], [[], "standalone"]);
  assert.deepEqual(new Set(icons.map(({ sizes }) => sizes)), new Set(["192x192", "512x512"]));
  for (const { src, sizes } of icons) assert.equal(pngSize(await fetchBytes(src)), sizes);
});

test("a link's preview names the game and the inviter, and has a picture", async () => {
  const host = await server.api.newPlayer({ name: 'Ada "A" <L>' });
  const { id } = await host.post("/api/games", { mode: "gomoku" });
  const { page } = await visit(`/g/${id}`);
  const tag = (name) => page.locator(`meta[property="og:${name}"]`).getAttribute("content");
  const words = `${await tag("title")} ${await tag("description")}`;
  assert.ok(words.includes('Ada "A" <L>') && words.includes("Gomoku"), words);
  assert.equal(pngSize(await fetchBytes(await tag("image"))), "1200x630");
});

test("help has a section with pictures for every family of games", async () => {
  const visitor = await visit("/help");
  const { modes } = await server.api.get("/api/modes");
  for (const { family } of modes) await visitor.has(`#${family} figure .drawing.${family}`);
  assert.equal(await visitor.count("figure .drawing"), await visitor.count("figure"));
});

test("the reference has every route, and each of its links leads to a type", async () => {
  const visitor = await visit("/reference#createGame", phone(320, 568));
  const { paths } = await server.api.get("/api/openapi.json");
  const routes = Object.values(paths).flatMap(Object.values);
  assert.equal(await visitor.count("#reference details"), routes.length);
  await visitor.sees("#createGame dd", "1 to 6, default 3");
  const dead = await visitor.page
    .locator("#reference a")
    .evaluateAll((links) =>
      links.map(({ hash }) => hash).filter((hash) => !document.querySelector(hash)),
    );
  assert.deepEqual(dead, []);
  await visitor.assertFitsWidth("the reference");
  await visitor.assertAccessible("the reference");
});

test("an unknown game or page says so, and leads back to the start", async () => {
  const visitor = await visit("/g/nosuchgame00");
  await visitor.sees("h1", "There is no game here");
  await visitor.open("/nowhere");
  await visitor.page.getByRole("link", { name: "Go to the start page" }).click();
  await visitor.sees(".card");
});

test("each page shows that it is loading, why it failed, and recovers on request", async () => {
  const table = await startGame(server, {}, { x: await server.api.newPlayer({ name: "Lin" }) });
  const visitor = await visit("/signin");
  const pages = [
    ["/", "**/api/modes", ".card"],
    ["/", "**/api/lobby", "#lobby .nobody"],
    [`/g/${table.id}`, "**/api/games/*", "[data-cell]"],
    ["/leaderboard", "**/api/leaderboard?*", ".empty"],
    ["/player/Lin", "**/api/players/Lin", ".game-row"],
    ["/help", "**/api/position?mode=misere*", "#misere .drawing"],
    ["/analysis", "**/api/position?*", "[data-cell]"],
    ["/learn", "**/api/position?*", "[data-cell]"],
    ["/reference", "**/api/openapi.json", "#createGame"],
  ];
  for (const [path, api, content] of pages) {
    let fail;
    const failing = new Promise((resolve) => {
      fail = resolve;
    });
    await visitor.page.route(api, (route) => failing.then(() => route.abort()));
    await visitor.page.goto(path);
    await visitor.has("[aria-busy=true]");
    fail();
    await visitor.sees(".failure", "The server cannot be reached");
    await visitor.page.unrouteAll({ behavior: "wait" });
    // Another part that came now could move the button from under the pointer.
    await visitor.loaded();
    await visitor.press("Try again");
    await visitor.sees(content);
    assert.equal(await visitor.count(".failure"), 0);
  }
});

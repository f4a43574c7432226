// Pages and their files, as a browser or a chat app's preview fetches them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { describe, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { generate, parse } from "css-tree";
import ts from "typescript";
import { assertProblem } from "../support/client.js";
import { openGame } from "../support/games.js";
import { serverForFile } from "../support/server.js";
import { findProgram, ROOT, temporaryFolder } from "../support/system.js";
import { languageFiles, sentencesOf } from "../support/translations.js";

const server = await serverForFile();
const { api } = server;

const inviter = await api.newPlayer({ name: "Ada" });
const { id } = await openGame(server, { mode: "gomoku" }, inviter);
const NAMED_PAGES = ["leaderboard", "help", "analysis", "learn", "signin", "reference"];
const PAGES = ["/", `/g/${id}`, "/player/Ada", ...NAMED_PAGES.map((name) => `/${name}`)];

const assetsOf = (text) => [...text.matchAll(/\/assets\/[^"]+/g)].map(([path]) => path);
const assetRoot = /\/assets\/[^/]+/.exec(await api.get("/"))[0];
const metaOf = (html, name) => new RegExp(`"${name}" content="([^"]*)"`).exec(html)?.[1];

describe("a page", () => {
  for (const path of PAGES) {
    test(`${path.replace(id, "{id}")} is whole, and every file that it names is there`, async () => {
      const { status, headers, text } = await api.send("GET", path);
      assert.deepEqual([status, headers["content-type"]], [200, "text/html; charset=utf-8"]);
      assert.match(headers["cache-control"], /no-cache/);
      assert.doesNotMatch(text.replace(/class="words">[^<]*/g, ""), /{{|<!--#include/);
      assert.ok(assetsOf(text).length > 0);
      for (const asset of assetsOf(text)) {
        assert.ok(asset.startsWith(`${assetRoot}/`), asset);
        await api.get(asset);
      }
    });
  }

  test("comes in each language of www/locales/", async () => {
    for (const tag of languageFiles.keys()) {
      const page = await api.with({ "accept-language": tag }).get("/help");
      const sentences = sentencesOf(tag);
      assert.ok(page.includes(`<html lang="${tag}" dir="${sentences.get("language.direction")}">`));
      assert.ok(page.includes(` selected>${sentences.get("language.name")}<`), tag);
    }
  });

  test("has a strict Content-Security-Policy, and is not sniffed or framed", async () => {
    for (const path of ["/", `/g/${id}`, "/nothing"]) {
      const { headers } = await api.send("GET", path);
      const policy = headers["content-security-policy"];
      assert.match(policy, /default-src 'self'(;|$)/);
      assert.match(policy, /frame-ancestors '(none|self)'/);
      assert.doesNotMatch(policy, /unsafe|\*|https?:/);
      assert.equal(headers["x-content-type-options"], "nosniff");
    }
  });

  test("that does not exist is a page too, with status 404", async () => {
    for (const path of ["/nothing", "/g/nosuchgame00", "/g/", "/index.html", "/help/more"]) {
      const { status, headers } = await api.send("GET", path);
      assert.deepEqual([status, headers["content-type"]], [404, "text/html; charset=utf-8"], path);
    }
  });

  test("cannot be posted to", async () => {
    await assertProblem(api.send("POST", "/"), 405, "method_not_allowed");
  });
});

describe("a link's preview", () => {
  test("names the game and the inviter, and has a picture", async () => {
    const html = await api.get(`/g/${id}`);
    const words = `${metaOf(html, "og:title")} ${metaOf(html, "og:description")}`;
    assert.match(words, /Ada/);
    assert.match(words, /Gomoku/i);
    assert.equal(metaOf(html, "og:url"), `${server.url}/g/${id}`);
    const image = await api.send("GET", metaOf(html, "og:image").replace(server.url, ""));
    assert.equal(image.headers["content-type"], "image/png");
  });

  test("gives every mode the title that the API does, and its rules", async () => {
    const named = (await api.get("/api/modes")).modes.map(({ mode }) => mode);
    const rules = new Map();
    for (const mode of [...named, "grid-7x6-5", "exact-9x9-4", "gravity-5x5-3", "misere-4x4-3"]) {
      const { id, title } = await inviter.post("/api/games", { mode });
      const html = await api.get(`/g/${id}`);
      assert.equal(metaOf(html, "og:title"), `Ada invites you to play ${title}`);
      rules.set(mode, metaOf(html, "og:description"));
      assert.match(rules.get(mode), /\.$/);
    }
    assert.notEqual(rules.get("renju"), rules.get("gomoku"));
    assert.notEqual(rules.get("exact-9x9-4"), rules.get("grid-7x6-5"));
  });

  test("keeps a name as text", async () => {
    const player = await api.newPlayer({ name: '"><b>&{{url}}' });
    const html = await api.get(`/g/${(await openGame(server, {}, player)).id}`);
    assert.match(html, /"&#34;&#62;&#60;b&#62;&#38;{{url}} invites/);
    assert.doesNotMatch(html, /"><b>/);
  });
});

test("a game's QR code reads back as its URL", async () => {
  const { headers, bytes } = await api.send("GET", `/api/games/${id}/qr.svg`);
  assert.match(headers["content-type"], /^image\/svg\+xml/);
  const picture = join(temporaryFolder(), "qr.png");
  writeFileSync(
    picture,
    execFileSync(findProgram("rsvg-convert"), ["-w", "400"], { input: bytes }),
  );
  const read = execFileSync(findProgram("zbarimg"), ["-q", "--raw", picture], { stdio: "pipe" });
  assert.equal(String(read).trim(), `${server.url}/g/${id}`);
  await assertProblem(api.send("GET", "/api/games/nosuchgame00/qr.svg"), 404, "not_found");
});

describe("a file", () => {
  const TYPES = { js: /^text\/javascript/, css: /^text\/css/, png: /^image\/png/, svg: /svg\+xml/ };

  /** What a browser makes of a file. Scripts and styles are sent without their comments. */
  const MEANINGS = {
    js: (bytes) =>
      ts
        .createPrinter({ removeComments: true })
        .printFile(ts.createSourceFile("file.js", String(bytes), ts.ScriptTarget.Latest)),
    css: (bytes) => generate(parse(String(bytes))).replace(/\s+/g, " "),
  };
  /** A style sheet is sent with the sheets that it imports, each in the place of its @import. */
  const withImports = (bytes, name) =>
    name.endsWith(".css")
      ? String(bytes).replace(/@import "(.+)";/g, (_, sheet) =>
          readFileSync(join(ROOT, "www/css", sheet), "utf8"),
        )
      : bytes;
  const lineCount = (bytes) => String(bytes).split("\n").length;

  test("means what it does in www/, line for line, and is cached for good", async () => {
    for (const name of readdirSync(join(ROOT, "www"), { recursive: true })) {
      const type = TYPES[extname(name).slice(1)];
      if (!type || name === "pages/service-worker.js") continue; // which is filled in like a page
      const { headers, bytes } = await api.send("GET", `${assetRoot}/${name}`);
      const source = withImports(readFileSync(join(ROOT, "www", name)), name);
      const meaning = MEANINGS[extname(name).slice(1)] ?? ((same) => same);
      assert.deepEqual(meaning(bytes), meaning(source), `${name} differs`);
      assert.equal(lineCount(bytes), lineCount(source), name);
      assert.match(headers["content-type"], type);
      assert.match(headers["cache-control"], /immutable/);
    }
  });

  test("is compressed for those who ask, and for them alone", async () => {
    for (const path of ["/", `/g/${id}`, `${assetRoot}/css/base.css`]) {
      const accepting = (codings) => api.with({ "accept-encoding": codings }).send("GET", path);
      const [packed, plain] = [await accepting("br, gzip"), await accepting("gzip;q=0")];
      assert.equal(packed.headers["content-encoding"], "gzip");
      assert.match(packed.headers.vary, /accept-encoding/i);
      assert.equal(String(gunzipSync(packed.bytes)), plain.text);
    }
  });

  test("of another version is not found, so that old and new never mix", async () => {
    const other = assetRoot.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
    const { status, headers } = await api.send("GET", `${other}/css/base.css`);
    assert.equal(status, 404);
    assert.doesNotMatch(headers["cache-control"] ?? "", /immutable/);
  });

  test("outside www/ cannot be reached", async () => {
    for (const path of ["../meson.build", "%2e%2e/meson.build", "..%2Fmeson.build", "", "css"]) {
      assert.equal((await api.send("GET", `${assetRoot}/${path}`)).status, 404, path);
    }
  });

  test("for installing to a home screen names icons that are there", async () => {
    const { headers, body } = await api.send("GET", "/manifest.webmanifest");
    assert.match(headers["content-type"], /^application\/manifest\+json/);
    assert.ok(body.icons.length > 0);
    for (const path of ["/favicon.ico", "/robots.txt", ...body.icons.map((icon) => icon.src)]) {
      await api.get(path);
    }
  });
});

// The rules of docs/architecture.md on which folder may use which, read from the sources.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/system.js";

const SERVER_LAYERS = [
  "base",
  "rules",
  "search",
  "train",
  "game",
  "tournament",
  "push",
  "store",
  "postgres",
  "service",
  "net",
  "api",
  "cli",
];
const CLIENT_LAYERS = ["lib", "model", "net", "views", "pages"];

const LIBRARY_FOLDERS = [
  [/^(sodium|utf8proc)/, "base"],
  [/libpq/, "store", "postgres"],
  [/^(microhttpd|wslay)/, "net"],
  [/^nettle/, "net", "push"],
  [/^(zlib|qrencode)/, "api"],
  [/^(cjson|cJSON)/, "api", "cli"],
];

function sources(folder, pattern, within = "") {
  return readdirSync(join(ROOT, folder, within), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(within, entry.name);
    if (entry.isDirectory()) return sources(folder, pattern, path);
    if (!pattern.test(path)) return [];
    const text = readFileSync(join(ROOT, folder, path), "utf8");
    const code = text.replace(/^\s*\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, "");
    return [{ path, layer: path === "main.c" ? "cli" : path.split("/")[0], code }];
  });
}

/** Every match of `pattern` in the files, as `{path, layer, what}` with its first group. */
function uses(files, pattern) {
  assert.ok(files.length > 0, "There is no file to check.");
  return files.flatMap(({ path, layer, code }) =>
    [...code.matchAll(pattern)].map((match) => ({ path, layer, what: match[1] })),
  );
}

function assertNone(found) {
  const offences = found.map(({ path, what }) => `${path} uses ${what}`);
  assert.deepEqual(offences, []);
}

function mayUse(layers, layer, path) {
  const rank = layers.indexOf(path.split("/")[0]);
  return rank >= 0 && rank <= layers.indexOf(layer) && !path.includes("..");
}

const server = sources("src", /\.[ch]$/);
const client = sources("www", /\.js$/);
const inLayers = (files, ...layers) => files.filter(({ layer }) => layers.includes(layer));
const OWN_INCLUDE = /^#\s*include "(.+)"/gm;

test("every source file belongs to a layer", () => {
  const strays = [
    ...server.filter(({ layer }) => !SERVER_LAYERS.includes(layer)),
    ...client.filter(({ layer }) => !CLIENT_LAYERS.includes(layer)),
  ].map(({ path }) => path);
  assert.deepEqual(strays, []);
});

test("a C file includes only its own layer and those before it", () => {
  assertNone(uses(server, OWN_INCLUDE).filter((it) => !mayUse(SERVER_LAYERS, it.layer, it.what)));
});

test("net knows nothing of games", () => {
  const includes = uses(inLayers(server, "net"), OWN_INCLUDE);
  assertNone(includes.filter(({ what }) => !/^(base|net)\//.test(what)));
});

test("each library is included only by its own layer", () => {
  const isMisplaced = ({ layer, what }) =>
    LIBRARY_FOLDERS.some(([header, ...owners]) => header.test(what) && !owners.includes(layer));
  assertNone(uses(server, /^#\s*include <(.+)>/gm).filter(isMisplaced));
});

test("rules, search, game and tournament do no input or output", () => {
  const io =
    /(?<![\w.>])(f?open|f?printf|f?puts|fread|fwrite|socket|getenv|log_info|log_warning)\(/g;
  assertNone(uses(inLayers(server, "rules", "search", "game", "tournament"), io));
});

test("a client module imports only its own folder and those before it", () => {
  const imports = uses(client, /(?:\bfrom |\bimport[ (])"(.+?)"/g);
  const target = ({ path, what }) => posix.join(posix.dirname(path), what);
  const isAllowed = (it) => it.what.startsWith(".") && mayUse(CLIENT_LAYERS, it.layer, target(it));
  assertNone(imports.filter((it) => !isAllowed(it)));
});

test("only the client's net folder talks to the server", () => {
  const others = client.filter(({ layer }) => layer !== "net");
  assertNone(uses(others, /\b(fetch(?=\()|new WebSocket|XMLHttpRequest|EventSource)/g));
});

test("the client's model never touches the page", () => {
  assertNone(uses(inLayers(client, "model"), /\b(document|window|localStorage)\.\w/g));
});

test("the client never turns text into markup", () => {
  assertNone(uses(client, /\b(innerHTML|outerHTML|insertAdjacentHTML)\b/g));
});

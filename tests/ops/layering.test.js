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
  "puzzle",
  "analysis",
  "review",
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

const MAX_FILES_IN_A_FOLDER = 25;

/** A module calls the implementations of these tables, and they use its types in turn. */
const DISPATCH_TABLES = ["rules/rules.h", "search/engine.h"];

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

/** A module is a C file with its header, or a script. */
const moduleOf = (path) => path.replace(/\.\w+$/, "");

/** Each circle among `[from, to]` pairs, as "a -> b -> a". */
function circles(edges) {
  const found = [];
  const finished = new Set();
  function visit(node, trail) {
    if (trail.includes(node)) found.push([...trail.slice(trail.indexOf(node)), node].join(" -> "));
    if (trail.includes(node) || finished.has(node)) return;
    const targets = edges.filter(([from, to]) => from === node && to !== node).map(([, to]) => to);
    for (const target of new Set(targets)) visit(target, [...trail, node]);
    finished.add(node);
  }
  for (const [from] of edges) visit(from, []);
  return found;
}

function crowdedFolders(folder) {
  const entries = readdirSync(join(ROOT, folder), { withFileTypes: true });
  const count = entries.filter((entry) => entry.isFile()).length;
  const inner = entries.filter((entry) => entry.isDirectory() && entry.name !== "node_modules");
  return [
    ...(count > MAX_FILES_IN_A_FOLDER ? [`${folder} has ${count} files`] : []),
    ...inner.flatMap(({ name }) => crowdedFolders(posix.join(folder, name))),
  ];
}

const server = sources("src", /\.[ch]$/);
const client = sources("www", /\.js$/);
const inLayers = (files, ...layers) => files.filter(({ layer }) => layers.includes(layer));
const OWN_INCLUDE = /^#\s*include "(.+)"/gm;
const IMPORT = /(?:\bfrom |\bimport[ (])"(.+?)"/g;
const target = ({ path, what }) => posix.join(posix.dirname(path), what);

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

test("the plumbing of the API and of the store uses nothing that is built on it", () => {
  for (const [folder, later] of [
    ["api/json/", /^api\/(?!json\/)/],
    ["api/request/", /^api\/(?!request\/|json\/)/],
    ["api/views/", /^api\/(?!request\/|json\/|views\/)/],
    ["api/live/", /^api\/(topics|site)\/|_routes/],
    ["store/db/", /^store\/(?!db\/)/],
    ["service/unit/", /^service\/(?!unit\/)/],
  ]) {
    const files = server.filter(({ path }) => path.startsWith(folder));
    assertNone(uses(files, OWN_INCLUDE).filter(({ what }) => later.test(what)));
  }
});

test("no modules include or import each other in a circle", () => {
  const circle = [
    ["a", "b"],
    ["b", "b"],
    ["b", "c"],
    ["c", "a"],
  ];
  assert.deepEqual(circles(circle), ["a -> b -> c -> a"]);

  const includes = uses(server, OWN_INCLUDE)
    .filter(({ what }) => !DISPATCH_TABLES.includes(what))
    .map((it) => [moduleOf(it.path), moduleOf(it.what)]);
  assert.deepEqual(circles(includes), []);
  assert.deepEqual(circles(uses(client, IMPORT).map((it) => [it.path, target(it)])), []);
});

test("no two C modules share a name", () => {
  const modules = [...new Set(server.map(({ path }) => moduleOf(path)))];
  const hasTwin = (one) =>
    modules.some((other) => other !== one && posix.basename(other) === posix.basename(one));
  assert.deepEqual(modules.filter(hasTwin), []);
});

test(`no folder has more than ${MAX_FILES_IN_A_FOLDER} files`, () => {
  assert.deepEqual(["src", "www", "tests"].flatMap(crowdedFolders), []);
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

test("rules, search, puzzle, game and tournament do no input or output", () => {
  const io =
    /(?<![\w.>])(f?open|f?printf|f?puts|fread|fwrite|socket|getenv|log_info|log_warning)\(/g;
  assertNone(uses(inLayers(server, "rules", "search", "puzzle", "game", "tournament"), io));
});

test("a client module imports only its own folder and those before it", () => {
  const imports = uses(client, IMPORT);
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
  // The one exception reads the site's own www/dialogs/, which hold nothing that was typed.
  const others = client.filter(({ path }) => path !== "net/dialogs.js");
  assertNone(uses(others, /\b(DOMParser|createContextualFragment)\b/g));
});

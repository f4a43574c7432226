import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { startGame, X_WINS } from "../support/games.js";
import { startServer } from "../support/server.js";
import { NOUGHTS_BIN, temporaryFolder } from "../support/system.js";

const meson = (...args) => execFileSync("meson", args, { encoding: "utf8" });
const build = dirname(NOUGHTS_BIN);
const root = temporaryFolder();
meson("install", "-C", build, "--no-rebuild", "--destdir", root);

const paths = Object.values(JSON.parse(meson("introspect", "--installed", build)));
const installed = (ending) => paths.find((path) => path.endsWith(ending));
const program = installed("bin/noughts");

test("the installed unit starts the installed program, which has a manual page", () => {
  const unit = readFileSync(join(root, installed("systemd/system/noughts.service")), "utf8");
  assert.ok(unit.includes(`\nExecStart=${program} serve\n`));
  assert.ok(existsSync(join(root, installed("man1/noughts.1"))));
});

test("the installed program serves the site and a game from any folder", async (context) => {
  // The launcher gets the built program as its $1, and runs the installed one in its place.
  const launcher = ["sh", "-c", 'shift; cd /; exec "$0" "$@"', join(root, program)];
  const server = await startServer({ launcher, env: { NOUGHTS_WWW: "" } });
  context.after(() => server.stop());

  const [, style] = /href="(\/assets\/[^"]+\.css)"/.exec(await server.api.get("/"));
  assert.match(await server.api.get(style), /\{/);
  const table = await startGame(server);
  assert.equal((await table.play(X_WINS)).result.winner, "x");
});

// The operator's settings for a site's name and privacy, and a player's download of their data.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { assertProblem } from "../../support/client.js";
import { assertHas, openGame, X_WINS } from "../../support/games.js";
import { operations } from "../../support/openapi.js";
import { playGame } from "../../support/players.js";
import { runNoughts, serverForFile } from "../../support/server.js";
import { temporaryFolder } from "../../support/system.js";
import { together, until } from "../../support/wait.js";

const CODE = "green-kettle-42";
const about = join(temporaryFolder(), "about.txt");
writeFileSync(about, "\ufeff# Who we are\r\nClass 4B\r\n<b>& co\r\n\r\nAsk {{title}}.\r\n");

const open = await serverForFile();
const closed = await serverForFile({
  database: open.database,
  args: ["--site-name", "Ada's Club & Co", "--about", about, "--invitation", CODE],
  env: { NOUGHTS_NO_LOG_ADDRESSES: "true" },
});
const invited = closed.api.with({ "noughts-invitation": CODE });

test("by default a site is Noughts, has no about page, and logs addresses", async () => {
  const page = await open.api.get("/leaderboard");
  assert.match(page, /<title>Leaderboard · Noughts</);
  assert.doesNotMatch(page, /\/about|#if|#end/);
  assert.equal((await open.api.send("GET", "/about")).status, 404);
  await open.logLine(/127\.0\.0\.1 GET \/about/);
});

test("a site's own name stands wherever Noughts would", async () => {
  for (const path of ["/", "/leaderboard", "/help", "/signin", "/about", "/g/none"]) {
    const { text } = await invited.send("GET", path);
    assert.match(text, /<title>[^<]*Ada&#39;s Club &#38; Co/, path);
    assert.doesNotMatch(text, /\$t\(|· Noughts/, path);
  }
  assertHas(await closed.api.get("/manifest.webmanifest"), { name: "Ada's Club & Co" });
});

test("the about page shows the operator's text as text, to anybody", async () => {
  const page = await closed.api.get("/about");
  assert.match(
    page,
    /<h2>Who we are<\/h2><p>Class 4B\s+&#60;b&#62;&#38; co<\/p><p>Ask {{title}}\./,
  );
  assert.match(page, /holds no internet addresses/);
  assert.match(page, /href="\/about"/);
  await closed.logLine(/- GET \/about/);
  assert.doesNotMatch(closed.log, /127\.0\.0\.1 [A-Z]+ /);
});

describe("a closed site", () => {
  test("refuses a stranger every route but those for signing in and for monitors", async () => {
    const ajar = [];
    for (const { method, path } of operations) {
      const { body } = await closed.api.send(method, path.replace(/{\w+}/g, "1"));
      if (body?.params?.cause !== "invitation") ajar.push(`${method} ${path}`);
    }
    assert.deepEqual(ajar.sort(), [
      "GET /api/openapi.json",
      "GET /api/session",
      "GET /healthz",
      "GET /metrics",
      "GET /readyz",
      "POST /api/sessions",
    ]);
  });

  test("asks for the code in place of a page, and remembers the right one", async () => {
    const { id } = await invited.post("/api/games", { name: "Hidden" });
    for (const [query, complains] of [
      ["", false],
      ["?invitation=guess", true],
    ]) {
      const { status, text } = await closed.api.send("GET", `/g/${id}${query}`);
      assert.equal(status, 403);
      assert.doesNotMatch(text, /Hidden/);
      assert.equal(/not the code/.test(text), complains);
    }
    const { status, headers } = await closed.api.send(
      "GET",
      `/g/${id}?invitation=Green-kettle-42+`,
    );
    assert.equal(status, 200);
    await closed.api.with({ cookie: headers["set-cookie"][0].split(";")[0] }).post("/api/players");
  });

  test("lets in its players, and no wrong token", async () => {
    const member = await open.api.newPlayer();
    await member.at(closed.url).post("/api/games");
    const forged = closed.api.with({ authorization: "Bearer forged" });
    await assertProblem(forged.send("GET", "/api/lobby"), 403, "not_allowed", /invitation/);
  });
});

test("a setting that cannot work stops the start, with the cause", async () => {
  const cases = [
    [["--invitation", "short"], /12 to 100/],
    [["--site-name", "<b>"], /--site-name/],
    [["--about", "/no/such/file"], /Cannot open/],
  ];
  for (const [args, cause] of cases) {
    const { status, stderr } = await runNoughts(["serve", "--database", open.database, ...args]);
    assert.equal(status, 2, stderr);
    assert.match(stderr, cause);
  }
});

test("only old guests who never played are forgotten", async () => {
  const [played, waiting, guarded, recent, quitter, idle] = await together(6, () =>
    open.api.newPlayer(),
  );
  const named = await open.api.newPlayer({ name: "Named" });
  await playGame(open, X_WINS, { o: played });
  await openGame(open, {}, waiting);
  await (await openGame(open, {}, quitter)).act("x", "abort");
  await guarded.put("/api/me/password", { password: "long enough" });
  const last = await open.api.newPlayer();
  await open.sql("UPDATE players SET created_at = now() - interval '31 days' WHERE id <> $1", [
    recent.player.id,
  ]);

  await serverForFile({ database: open.database, args: ["--forget-guests", "30"] });
  const statusOf = async (client) => (await client.send("GET", "/api/me")).status;
  await until(async () => (await statusOf(last)) === 401, "the last guest to be forgotten");
  const statuses = [played, waiting, guarded, recent, named, quitter, idle].map(statusOf);
  assert.deepEqual(await Promise.all(statuses), [200, 200, 200, 200, 200, 401, 401]);
});

describe("a player's download", () => {
  test("holds all their games and facts, and no secret", async () => {
    const ada = await open.api.newPlayer({ name: 'Ada "A" \\' });
    await ada.put("/api/me/password", { password: "long enough" });
    const won = await playGame(open, X_WINS, { x: ada });
    await together(205, () => openGame(open, {}, ada));
    await open.sql(
      "INSERT INTO rating_points SELECT $1, n, n, 1500, 'misere' FROM generate_series(1, 4000) n",
      [ada.player.id],
    );

    const { body, text, headers } = await ada.send("GET", "/api/me/export");
    assert.match(headers["content-disposition"], /^attachment/);
    assert.deepEqual(body.player, ada.player);
    assertHas(body.account[0], { has_password: true, banned: false });
    const ids = body.games.map(({ id }) => id);
    assert.equal(new Set(ids).size, 206);
    assert.deepEqual(body.games.at(-1).moves, won.moves);
    assert.deepEqual([body.sessions.length, body.ratings.length], [1, 4001]);
    assertHas(body.standings[1], { mode: "classic", wins: 1 });
    // A random id can spell any word.
    const rest = text.replace(new RegExp(ids.join("|"), "g"), "");
    assert.doesNotMatch(rest, new RegExp(`argon|hash|${ada.token}`));
  });

  test("has a section for every table that names a player", async () => {
    const sections = {
      blocks: "blocks",
      entrants: "tournaments_entered",
      first_tries: "puzzle_tries",
      games: "games",
      online_players: "online",
      tournaments: "tournaments_organised",
      moderation_log: "moderation",
      push_subscriptions: "subscriptions",
      reminders: "reminders",
      rating_points: "ratings",
      solvers: "puzzle_record",
      standings: "standings",
      tokens: "sessions",
    };
    const tables = await open.sql(
      `SELECT conrelid::regclass::text AS name FROM pg_constraint WHERE confrelid = 'players'::regclass
       UNION SELECT table_name::text FROM information_schema.columns
       JOIN information_schema.tables USING (table_schema, table_name)
       WHERE column_name = 'player_id' AND table_type = 'BASE TABLE'`,
    );
    const data = await (await open.api.newPlayer()).get("/api/me/export");
    assert.deepEqual(
      tables.filter(({ name }) => !data[sections[name]]),
      [],
    );
  });
});

// Which language a visitor gets, and what the server itself says in it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, Client } from "../support/client.js";
import { openGame, startGame } from "../support/games.js";
import { serverForFile } from "../support/server.js";
import { openContest } from "../support/tournaments.js";
import { clientWith } from "../support/translations.js";

const sentences = (more) => new Map(Object.entries(more));
const NOUGHTS_WWW = clientWith({
  de: sentences({ "language.name": "Deutsch <&>", "shell.html.help": "" }),
  he: sentences({ "language.direction": "rtl" }),
  ja: sentences({
    "language.name": "日本語",
    "shell.html.help": "ヘルプ",
    "site.html.description": '"五目"並べ',
    "push.title.turn": "あなたの番です",
    "terms.span.days_other": "{{count}}日",
    "terms.bot": "ボット{{level}}",
    "terms.deleted_player": "退会者",
    "modes.sized.grid": "{{width}}×{{height}}の{{connect}}目",
    "preview.match": "{{mode}}：{{x}}対{{o}}",
    "guest_name.pattern": "{{animal}}は{{adjective}}{{number}}",
    "guest_name.adjectives": "速い, 賢い",
    "guest_name.animals": "猫",
  }),
  "pt-BR": sentences({}),
  "zh-Hans": sentences({}),
  "zh-Hant": sentences({ "language.tags": "zh-TW, zh-HK" }),
});
const server = await serverForFile({ env: { NOUGHTS_WWW } });
const { api } = server;
const japanese = api.with({ "accept-language": "ja-JP,ja;q=0.9,en;q=0.8" });

async function languageOf(headers, path = "/signin") {
  const reply = await api.with(headers).send("GET", path);
  const [, tag] = /<html lang="(.*?)"/.exec(reply.text);
  assert.equal(reply.headers["content-language"], tag);
  return tag;
}

test("a page is in the language that the browser wants most", async () => {
  for (const [header, tag] of [
    ["ja-JP", "ja"],
    ["DE-at", "de"],
    ["zh", "zh-Hans"],
    ["zh-CN,zh;q=0.9", "zh-Hans"],
    ["zh-Hans-HK", "zh-Hans"],
    ["zh-TW,zh;q=0.9", "zh-Hant"],
    ["zh-Hant-MO", "zh-Hant"],
    ["pt-PT", "pt-BR"],
    ["ko, de;q=0.5, en;q=0.4", "de"],
    ["en;q=0.25, ja ; q=0.3 ,de;q=0.299", "ja"],
    ["de;q=1.0,ja", "de"],
    ["en-GB,ja", "en"],
    ["ja;q=0, de;q=0.001", "de"],
    ["ja;q=0", "en"],
    ["j,jav,d", "en"],
    ["*", "en"],
    [",;,-,;q=,ja;q=x,-ja", "en"],
  ])
    assert.equal(await languageOf({ "accept-language": header }), tag, header);
  assert.equal(await languageOf({}), "en");
});

test("a choice outweighs the browser, which outweighs the language of a link", async () => {
  const { status, headers } = await api.send("PUT", "/language/de");
  assert.equal(status, 204);
  const [cookie, ...attributes] = headers["set-cookie"][0].split("; ");
  assert.deepEqual(attributes, ["Path=/", `Max-Age=${400 * 86400}`, "SameSite=Lax"]);

  const link = "/signin?lang=he";
  assert.equal(await languageOf({ cookie, "accept-language": "ja" }, link), "de");
  assert.equal(await languageOf({ cookie: `${cookie}x`, "accept-language": "ja" }, link), "ja");
  assert.equal(await languageOf({}, link), "he");
  assert.equal(await languageOf({}, "/signin?lang=../en"), "en");
  await assertProblem(api.send("PUT", "/language/xx"), 404, "not_found", /no language "xx"/);
});

test("a page has its direction and offers every language under its own name", async () => {
  assert.match(await api.get("/?lang=he"), /<html lang="he" dir="rtl">/);
  const page = await japanese.get("/");
  assert.match(page, /<html lang="ja" dir="ltr">/);
  assert.deepEqual(
    [...page.matchAll(/<option value="\S+" lang="\S+"( selected)?>(.*?)</g)].map(
      ([, selected = "", name]) => name + selected,
    ),
    ["English", "Deutsch &#60;&#38;&#62;", "he", "日本語 selected", "pt-BR", "zh-Hans", "zh-Hant"],
  );
});

test("a page holds one language, with English for a sentence that is missing or empty", async () => {
  const page = await japanese.get("/");
  assert.match(page, />ヘルプ</);
  assert.match(page, />Leaderboard</);
  assert.doesNotMatch(page, />Help<|terms\.span\.days_one/);
  const german = await api.get("/?lang=de");
  assert.match(german, />Help</);
  assert.doesNotMatch(german, /ヘルプ/);
});

test("a cache cannot give one language for another", async () => {
  for (const path of ["/", "/manifest.webmanifest", "/service-worker.js"]) {
    const { etag, vary } = (await japanese.send("GET", path)).headers;
    assert.equal(vary, "Accept-Encoding, Accept-Language, Cookie");
    const again = await japanese.with({ "if-none-match": etag }).send("GET", path);
    assert.deepEqual([again.status, again.headers.vary], [304, vary]);
    const chosen = japanese.with({ "if-none-match": etag, cookie: "noughts_language=en" });
    assert.equal((await chosen.send("GET", path)).status, 200, path);
  }
});

test("the manifest and the worker are translated, and a dialog follows only its address", async () => {
  const { description, lang } = await japanese.get("/manifest.webmanifest");
  assert.deepEqual([description, lang], ['"五目"並べ', "ja"]);
  assert.match(await japanese.get("/service-worker.js"), /あなたの番です/);

  const dialog = "/assets/live/dialogs/settings.html";
  assert.match(await japanese.get(`${dialog}?lang=de`), /lang="de" selected/);
  await assertProblem(japanese.send("GET", dialog), 404, "not_found");
});

test("a preview translates the mode, the bot's name and a deleted player", async () => {
  const titleOf = async ({ id }) => /<title>(.*)</.exec(await api.get(`/g/${id}?lang=ja`))[1];
  const x = await api.newPlayer({ name: "Ada" });
  const table = await startGame(server, { mode: "grid-7x6-5", opponent: "bot", level: 2 }, { x });
  assert.equal(await titleOf(table), "7×6の5目：Ada対ボット2");
  await x.delete("/api/me");
  assert.equal(await titleOf(table), "7×6の5目：退会者対ボット2");
});

test("a guest's name is made up in their language, however they arrive", async () => {
  const contest = await openContest(server, { made_up_names: true });
  const named = (await api.newPlayer({ name: "Lin" })).with(japanese.headers);
  const organised = await japanese.post("/api/tournaments", {});
  const names = [
    (await japanese.post("/api/players", {})).player.name,
    (await japanese.post("/api/games", {})).players.x.name,
    (await japanese.post(`${(await openGame(server)).path}/join`)).players.o.name,
    (await new Client(server.url, organised).get("/api/me")).name,
    (await japanese.post(`${contest.path}/join`)).standings[0].name,
    ...(await named.post(`${contest.path}/join`)).standings.map(({ name }) => name),
  ];
  for (const name of names) assert.match(name, /^猫は(速い|賢い)\d+$/);
  assert.match(contest.organiser.player.name, /^[A-Z][a-z]+ [A-Z][a-z]+ \d+$/);
});

test("the API's errors stay English", async () => {
  await assertProblem(japanese.send("GET", "/api/nothing"), 404, "not_found", /There is nothing/);
});

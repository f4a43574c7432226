// A walk through every page and dialog. It finds its way by no word, so it works in any language.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setDatabaseTime } from "../../faults/time.js";
import { openGame, startGame, X_WINS } from "../../support/games.js";
import { runNoughts } from "../../support/server.js";
import { temporaryFolder } from "../../support/system.js";
import { Contest } from "../../support/tournaments.js";

const CODE = "green-kettle-42";
const CLOCK = { initial: 3600, increment: 5 };

/** For a server that has every page. Like all that is typed here, its text has no Latin letter. */
export function serverArguments() {
  const about = join(temporaryFolder(), "about.txt");
  writeFileSync(about, "Клуб\n");
  return ["--about", about, "--invitation", CODE];
}

/** Makes the players and games that the pages show. */
async function setScene(server) {
  // So that every walk has the same daily puzzle.
  await setDatabaseTime(server.database, Date.parse("2026-12-30T12:00Z"));
  server.api = server.api.with({ "noughts-invitation": CODE });
  const [me, rival, leaver, other] = await Promise.all(
    ["Ада", "Борис", "Вера", "Зоя"].map((name) => server.api.newPlayer({ name })),
  );
  await runNoughts(["player", "promote", "Ада", "--database", server.database]);

  const won = await startGame(server, {}, { x: me, o: rival });
  await won.play(X_WINS);
  await (await startGame(server, {}, { x: me, o: leaver })).play("b2 a1");
  await leaver.delete("/api/me");
  await startGame(server, { opponent: "bot", level: 1 }, { x: me });
  await openGame(server, { mode: "grid-7x6-5", opponent: "anyone" }, rival);
  await (await startGame(server, { mode: "gomoku" }, { x: rival, o: other })).play("h8 h9");
  return { me, rival, won };
}

async function plainPages({ open, click, dismiss, look, page }) {
  await open("/", "#lobby .game-row", ".card", ".live-boards li");
  await look("index.html");
  await click("[data-opponent=bot]", "dialog .level-name");
  await look("index.html", "new game");
  await page.locator("dialog [name=game]").selectOption("custom");
  await page.locator("dialog [name=clock]").selectOption("per-move");
  await look("index.html", "custom board");
  await dismiss();
  await click("#open-settings", "dialog .preferences");
  await look("index.html", "settings");
  await click("dialog .open-account", "dialog .password");
  await look("index.html", "account");

  for (const [path, file, ...parts] of [
    ["/help", "help.html", "#vanishing .drawing"],
    ["/learn", "learn.html", "[data-cell]"],
    ["/leaderboard", "leaderboard.html", ".standings a"],
    [`/player/${encodeURI("Ада")}`, "player.html", ".game-row", ".chart svg"],
    ["/watch", "watch.html", ".live-boards li"],
    ["/signin", "signin.html"],
    ["/about", "about.html"],
    ["/nowhere", "not-found.html"],
    ["/moderation", "moderation.html", "#log li"],
  ]) {
    await open(path, ...parts);
    await look(file);
  }
  await click("#players li:has-text('Борис') button", "dialog");
  await look("moderation.html", "rename");
}

async function gamePages({ open, click, look }, server, { me, rival, won }) {
  await open(`/g/${(await openGame(server, { mode: "caro" }, me)).id}`, ".scan img");
  await look("game.html", "invitation");

  await open(`/g/${(await openGame(server, { mode: "misere" }, rival)).id}`, ".waiting button");
  await look("game.html", "invited");

  const playing = await startGame(server, { mode: "ultimate", clock: CLOCK }, { x: me, o: rival });
  await playing.play("e5 d4");
  await playing.act("o", "draw");
  await open(`/g/${playing.id}`, ".offer", ".moves li");
  await click(".reactions summary", "[data-reaction]");
  await look("game.html", "in play");
  await click(".actions button:has([href='#i-flag'])", "dialog");
  await look("game.html", "resign");
  await playing.act("o", "resign");

  const swap2 = await startGame(server, { mode: "renju", opening: "swap2" }, { x: rival, o: me });
  await swap2.play("h8 h9 j10");
  await open(`/g/${swap2.id}`, ".choices button");
  await look("game.html", "swap2");

  const challenge = await rival.post("/api/games", { mode: "gravity", invitee: "Ада" });
  await open(`/g/${won.id}`, ".moves li", ".alert");
  await look("game.html", "won, and a challenge");
  await open(`/g/${challenge.id}`, ".meeting button");
  await look("game.html", "challenge");
  await me.post(`/api/games/${challenge.id}/join`);
}

async function studyPages({ open, click, dismiss, look, page }, { won }) {
  await open(`/analysis?game=${won.id}&review=1#2`, ".tally", ".graph .pins b");
  await page.locator(".review .progress").waitFor({ state: "hidden" });
  await look("analysis.html", "review");
  await click("[data-do=practise]", "[data-do=reveal]");
  await look("analysis.html", "practice");

  await open("/analysis?mode=classic&moves=b2,a1", ".expected li");
  await look("analysis.html");
  for (const button of ["new-board", "play-on", "share", "open-record"]) {
    await click(`#${button}`, "dialog");
    await look("analysis.html", button);
    if (button !== "open-record") await dismiss();
  }
  await page.locator("dialog textarea").fill("(;GM[4]SZ[15]PB[Ада]RE[W+R];B[hh](;W[ig])(;W[aa]))");
  await click("dialog [type=submit]", ".opened .notes li");
  await page.locator("dialog").waitFor({ state: "detached" });
  await look("analysis.html", "record");

  await open("/puzzles", "[data-cell]");
  await look("puzzles.html");
  await click("#solution", ".study");
  await look("puzzles.html", "solution");
}

async function tournamentPages({ open, click, dismiss, look, page }, server, { me }) {
  const fields = { name: "Кубок", mode: "classic", system: "swiss", listed: true, clock: CLOCK };
  const contest = new Contest(server, me, await me.post("/api/tournaments", fields));
  for (const name of ["Глеб", "Даша", "Егор", "Жанна"]) await contest.join(name);
  await open("/tournaments", "#own a");
  await click("summary:has(+ * > [name=made_up_names])", "#new-tournament [name=bots]");
  await look("tournaments.html");
  await open("/join");
  await look("join.html");

  await open(`/t/${contest.id}`, ".qr-code[src]");
  await click(".play-too", "#place input");
  await look("tournament.html", "waiting");
  await contest.order("start");
  await contest.play(contest.openGames[0]);
  await click("#games .round", "dialog");
  await look("tournament.html", "result");
  await dismiss();
  await click("#standings .round", "dialog");
  await look("tournament.html", "entrant");
  await dismiss();
  await look("tournament.html", "running");

  await open(`/t/${contest.id}/projector`, ".ranking li", ".qr-code[src]");
  await look("projector.html", "running");
  await contest.order("finish");
  await page.locator(".podium li").first().waitFor();
  await look("projector.html", "finished");
}

/**
 * Calls `look(visitor, file, scene)` at each stop. `site` is from siteForFile, on a server with
 * serverArguments, and `options` are the visitor's.
 */
export async function walkThrough({ server, visit }, options, look) {
  const scene = await setScene(server);
  const visitor = await visit("/robots.txt", { as: scene.me, ...options });
  const { page } = visitor;
  const steps = {
    page,
    dismiss: () => visitor.dismiss(),
    look: (file, name = "") => look(visitor, file, name),
    async open(path, ...parts) {
      await visitor.open(path);
      for (const part of parts) await visitor.sees(part);
    },
    /** A tap would have to wait out the guard against double taps. */
    async click(control, outcome) {
      await (await visitor.sees(control)).dispatchEvent("click");
      await visitor.sees(outcome);
    },
  };
  await plainPages(steps);
  await gamePages(steps, server, scene);
  await studyPages(steps, scene);
  await tournamentPages(steps, server, scene);

  await visitor.context.clearCookies();
  await steps.open("/?invitation=wrong", ".signed-out.banner");
  await steps.look("invitation.html");
}

/** Runs in the page. Gives all that it, or its open dialog, shows or tells a screen reader. */
export function readTexts() {
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const texts = [document.title, document.querySelector("[name=description]")?.content];
  for (const element of root.querySelectorAll(":not(script, noscript, .drawing *)")) {
    if (element.closest("[hidden], code, kbd, option[lang]")) continue;
    const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    texts.push(own.map((node) => node.data).join("…"));
    for (const name of [
      "alt",
      "aria-label",
      "aria-valuetext",
      "data-empty",
      "placeholder",
      "title",
    ])
      texts.push(element.getAttribute(name));
  }
  return [...new Set(texts.map((text) => text?.replace(/^[\s…]+|[\s…]+$/g, "")))].filter(Boolean);
}

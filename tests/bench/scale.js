// The scale benchmark: node tests/bench/scale.js [--players N]
// It times the same reads on a site and on one a hundredth of its size, turn about, and prints
// Markdown. It fails if any is over three times slower. docs/performance.md has its figures.
import assert from "node:assert/strict";
import { Agent, get } from "node:http";
import { parseArgs } from "node:util";
import { playerName, startSite } from "./scale/site.js";

const SHRINKAGE = 100;
const MAX_RATIO = 3;
const SAMPLES = 300;
const PAGE_SIZE = 50;

const { values } = parseArgs({ options: { players: { type: "string", default: "100000" } } });
const players = Number(values.players);
assert.ok(players >= 100_000 && players % SHRINKAGE === 0, "Give whole hundreds, from 100000 up.");

const agent = new Agent({ keepAlive: true, timeout: 4000 });

/** Returns `{text, ms}`. The tests' client checks each reply's shape, which would pad both times. */
function read(site, path) {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    get(site.server.url + path, { agent }, (reply) => {
      const chunks = [];
      reply.on("data", (chunk) => chunks.push(chunk));
      reply.on("end", () => {
        const ms = performance.now() - started;
        const text = Buffer.concat(chunks).toString();
        if (reply.statusCode === 200) resolve({ text, ms });
        else reject(new Error(`${path} answered ${reply.statusCode}: ${text}`));
      });
    }).on("error", reject);
  });
}

/** Follows a list to its end. Returns the path of each full page, and every item. */
async function walk(site, first, field) {
  const pages = [];
  const items = [];
  for (let path = first; path; ) {
    const page = JSON.parse((await read(site, path)).text);
    if (page[field].length === PAGE_SIZE) pages.push(path);
    items.push(...page[field]);
    path = page.next && `${first}&cursor=${page.next}`;
  }
  assert.ok(pages.length > 0, `${first} has no full page.`);
  return { pages, items };
}

/** Times on a busy machine have a long tail, which is the machine's. */
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

/** `paths` has a list for each site, which is sampled evenly. Returns each site's median. */
async function compare(sites, paths) {
  const times = sites.map(() => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const i of sample % 2 ? [0, 1] : [1, 0]) {
      const path = paths[i][Math.floor((sample / SAMPLES) * paths[i].length)];
      times[i].push((await read(sites[i], path)).ms);
    }
  }
  return times.map(median);
}

const lastTenth = (list) => list.slice(Math.floor(list.length * 0.9));

/** This and the next return lists of paths, by title. */
async function ladderReads(site, query) {
  const first = `/api/leaderboard?${query}`;
  const { pages, items } = await walk(site, first, "rows");
  const last = items.at(-1);
  const { own } = JSON.parse((await read(site, `${first}&limit=1&player=${last.name}`)).text);
  assert.deepEqual([own, last.rank], [last, items.length]);
  return {
    "first page": [first],
    "deepest pages": lastTenth(pages),
    "with own row": items.slice(PAGE_SIZE).map(({ name }) => `${first}&player=${name}`),
  };
}

async function playerReads(site) {
  const profiles = (count) =>
    Array.from({ length: count }, (_, i) => `/api/players/${playerName(i + 1)}`);
  const anyone = profiles(site.players);
  const { pages } = await walk(site, `${anyone[0]}/games?limit=${PAGE_SIZE}`, "games");
  return {
    "profile, of anyone": anyone,
    "profile, of the busiest 1%": profiles(site.players / 100),
    "rating chart": anyone.map((path) => `${path}/ratings`),
    "history, of anyone": anyone.map((path) => `${path}/games`),
    "history, deepest pages of the busiest": lastTenth(pages),
    "modes with results": ["/api/leaderboard/modes"],
  };
}

const LADDERS = [
  "mode=all",
  "mode=ultimate",
  "mode=ultimate&sort=wins",
  "mode=ultimate&bots=false",
  "mode=vanishing",
  "mode=all&period=day",
  "mode=ultimate&period=week",
  "mode=all&period=month&bots=false",
];

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const ratios = [];

async function report(sites, prefix, findReads) {
  const reads = [await findReads(sites[0]), await findReads(sites[1])];
  for (const title of Object.keys(reads[0])) {
    const paths = reads.map((lists) => lists[title]);
    const [small, large] = await compare(sites, paths);
    ratios.push(large / small);
    row(prefix + title, ...[small, large, large / small].map((figure) => figure.toFixed(2)));
  }
}

const sites = [await startSite(players / SHRINKAGE), await startSite(players)];
const sizes = sites.map((site) => `${site.players.toLocaleString("en")} players, ms`);
row("read", ...sizes, "ratio");
row(...Array(4).fill("---"));
for (const query of LADDERS) {
  await report(sites, `\`${query}\`, `, (site) => ladderReads(site, query));
}
await report(sites, "", playerReads);

const worst = Math.max(...ratios);
console.log(`\nThe worst ratio is ${worst.toFixed(2)}, against a target of ${MAX_RATIO}.`);
console.log(`A survey of the larger site took ${sites[1].surveySeconds.toFixed(1)} s.`);
for (const { server } of sites) await server.stop();
agent.destroy();
process.exitCode = worst > MAX_RATIO ? 1 : 0;

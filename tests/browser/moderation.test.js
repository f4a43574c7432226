// The moderators' page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/client.js";
import { runNoughts } from "../support/server.js";
import { assertReadable, longestName } from "./overlap.js";
import { phone, siteForFile } from "./support.js";

const { server, visit } = await siteForFile();
const moderator = await server.api.newPlayer({ name: "Warden" });
const operator = (...args) => runNoughts(["player", ...args, "--database", server.database]);
await operator("promote", "Warden");

test("a moderator finds a player, renames and bans them, and reads the log", async () => {
  await server.api.newPlayer({ name: longestName(0) });
  const rude = await server.api.newPlayer({ name: "<b>Rude" });
  const page = await visit("/moderation", { as: moderator, ...phone(390, 844) });
  await page.sees("#players li", longestName(0));
  await assertReadable(page, "the newest names");

  await page.field("Start of a name").fill("<B>");
  await page.press("Find");
  await page.sees("h2", "1 player found");
  await page.press("Rename");
  await page.field("New name").fill("Polite");
  await page.press("Rename and lock");
  await page.sees("#log li", "Warden renamed <b>Rude to Polite.");
  await page.sees("#players .badge", "Name locked");

  await page.press("Ban");
  await (await page.sees("dialog", "Ban Polite?")).getByRole("button", { name: "Ban" }).click();
  await page.hears("Warden banned Polite.");
  await assertProblem(rude.send("POST", "/api/games", {}), 403, "banned");
  await page.assertAccessible("the moderators' page");
});

test("anybody else is told that the page is for moderators, and sees no names", async () => {
  const page = await visit("/moderation", { as: await server.api.newPlayer() });
  await page.sees(".failure", "only for moderators");
  assert.equal(await page.count("#players li"), 0);
});

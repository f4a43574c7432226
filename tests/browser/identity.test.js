// A page knows who is signed in, whatever happens in other tabs, on other devices or after Back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGame } from "../support/games.js";
import { phone, siteForFile } from "./support.js";

const { server, visit, sit } = await siteForFile();

const PASSWORD = "correct horse battery";

async function member(name) {
  const player = await server.api.newPlayer({ name });
  await player.put("/api/me/password", { password: PASSWORD });
  return player;
}

async function openAccount(visitor) {
  await visitor.press("Settings");
  await visitor.press("Account");
  await visitor.loaded();
}

async function signIn(visitor, name) {
  await visitor.field("Name").fill(name);
  await visitor.field("Password").fill(PASSWORD);
  await visitor.press("Sign in");
}

async function saveName(visitor, name) {
  await visitor.press("Settings");
  await visitor.field("Your name").fill(name);
  await visitor.press("Save");
  await visitor.sees(".outcome", "Name saved");
}

/** Starts a game from the start page, and returns the guest that it made. */
async function becomeGuest(visitor) {
  await visitor.press("Play the bot");
  await visitor.press("Start game");
  return (await server.api.get(`/api/games/${await visitor.arrives()}`)).players.x;
}

const idOf = async (name) => (await server.api.get(`/api/players/${name}`)).id;

test("after Back, a name goes to the guest that a game has made", async () => {
  const visitor = await visit("/");
  const guest = await becomeGuest(visitor);
  await visitor.back();
  await visitor.sees("#own-name", guest.name);
  await saveName(visitor, "Returner");
  assert.equal(await idOf("Returner"), guest.id);
});

test("a name goes to the guest that another tab has made, even if this tab is not told", async () => {
  const prepare = (page) =>
    page.addInitScript(() => addEventListener("storage", (e) => e.stopImmediatePropagation()));
  const visitor = await visit("/", { prepare });
  const guest = await becomeGuest(await visitor.newTab("/"));
  await saveName(visitor, "Tabby");
  assert.equal(await idOf("Tabby"), guest.id);
});

test("the account dialog acts for its own player only, and names them", async () => {
  const [ada, ben] = [await member("Ada"), await member("Ben")];
  const visitor = await visit("/help", { as: ada });
  await openAccount(visitor);
  await visitor.press("Make a transfer link");
  await visitor.sees(".copy");
  await signIn(await visitor.newTab("/signin"), "Ben");
  await visitor.sees(".replaced", "now plays as Ben");
  assert.equal(await visitor.field("Transfer link").inputValue(), "");

  await visitor.press("Delete account");
  await visitor.sees("dialog h2", "Delete the account of Ada?");
  await visitor.press("Delete for good");
  await visitor.sees(".delete .outcome.error", "nothing was changed");
  for (const { player } of [ada, ben]) assert.equal(await idOf(player.name), player.id);
});

test("a page that missed being signed out makes no guest, and leads back after signing in", async () => {
  const cleo = await member("Cleo");
  const visitor = await visit("/?from=here", { as: cleo });
  await visitor.press("Play a friend");
  await visitor.context.clearCookies();
  await visitor.press("Start game");
  await visitor.sees(".outcome.error", "You were signed out");
  await visitor.sees("dialog .signed-out a", "Sign in");
  assert.deepEqual(await visitor.context.cookies(), []);

  await visitor.open("/leaderboard?mode=qubic");
  await (await visitor.sees(".signed-out.banner a", "Sign in")).click();
  await visitor.page.waitForURL(/\/signin/);
  await signIn(visitor, "Cleo");
  await visitor.page.waitForURL("/leaderboard?mode=qubic");
  await visitor.sees("#own-name", "Cleo");
  assert.equal(await visitor.page.locator(".signed-out.banner").isVisible(), false);
});

test("signing in before the page's code has come puts no password in the address", async () => {
  const prepare = (page) => page.route("**/pages/signin.js", (route) => route.abort());
  const visitor = await visit("/signin", { prepare });
  await signIn(visitor, "Early");
  assert.equal(visitor.page.url(), `${server.url}/signin`);
  assert.equal(await visitor.field("Password").inputValue(), PASSWORD);
});

test("a password changed on another device signs the page out at once, and it says so", async () => {
  const dana = await member("Dana");
  const visitor = await sit(await startGame(server, {}, { x: dana }), "x");
  await visitor.play("b2");
  await dana.put("/api/me/password", { password: "another horse", current: PASSWORD });
  await visitor.sees(".signed-out.banner", "You were signed out");
  await visitor.hears("You were signed out");
  assert.equal(await visitor.page.locator("#own-name").textContent(), "");
  await visitor.assertAccessible("the notice");
  await visitor.press("Dismiss");
  await visitor.open("/help");
  assert.equal(await visitor.page.locator(".signed-out.banner").isVisible(), false);
});

test("Back after signing out shows nothing private", async () => {
  const eve = await member("Eve");
  await startGame(server, { rated: false }, { x: eve });
  const visitor = await visit("/", { as: eve });
  await visitor.sees(".game-row", "Your turn");
  await visitor.page.evaluate(() =>
    addEventListener("pageshow", () => sessionStorage.setItem("hidden", document.body.hidden)),
  );
  await visitor.page.getByRole("link", { name: "Help" }).click();
  await visitor.page.waitForURL("/help");
  await openAccount(visitor);
  await visitor.press("Sign out");
  await visitor.sees(".toast", "You have signed out");
  await visitor.back();
  await visitor.page.waitForFunction(
    () => sessionStorage.hidden && document.readyState === "complete" && !document.body.hidden,
  );
  await visitor.loaded();
  assert.equal(await visitor.page.evaluate(() => sessionStorage.hidden), "true");
  assert.doesNotMatch(
    await visitor.page.locator("body").innerText(),
    /Eve|Your turn|signed out\.\s+Sign in/,
  );
});

test("signing out warns that it ends a transfer link", async () => {
  for (const as of [await server.api.newPlayer(), await member("Finn")]) {
    const visitor = await visit("/help", { as });
    await openAccount(visitor);
    await visitor.press("Make a transfer link");
    await visitor.sees(".copy");
    await visitor.press("Sign out");
    await visitor.sees("dialog", "transfer link stops working");
  }
});

test("a password that was saved is reported as saved, whatever fails afterwards", async () => {
  const visitor = await visit("/help", { as: await server.api.newPlayer({ name: "Gil" }) });
  await openAccount(visitor);
  await visitor.page.route("**/api/session", (route) => route.abort());
  await visitor.field("New password").fill(PASSWORD);
  await visitor.press("Save");
  await visitor.sees(".outcome", "Password saved");
  await visitor.sees("label", "Current password");
});

test("a phone, whose header has no room for a name, is told of a sign-in and a rename", async () => {
  await member("Hana");
  const visitor = await visit("/signin", phone(390, 700));
  await signIn(visitor, "Hana");
  await visitor.page.waitForURL("/");
  await visitor.loaded();
  await visitor.sees("[role=alert] .toast", "You are signed in as Hana");
  await saveName(await visitor.newTab("/help"), "Hannah");
  await visitor.sees("[role=alert] .toast", "Your name is now Hannah");
});

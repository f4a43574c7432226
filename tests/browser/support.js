// The real site in the system's Chromium. Each visitor has a browser context of their own.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { serverForFile } from "../support/server.js";
import { findProgram } from "../support/system.js";
import { PATIENCE_MS, within } from "../support/wait.js";

/** The browser maps this name to loopback. Unlike localhost, it is not a secure context. */
export const LAN_HOST = "noughts.test";

/** Options for a touch screen of this size. */
export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** Playwright turns the back/forward cache off, but visitors have it on. */
/** The headless shell takes much less CPU than the whole browser, but shows no notifications. */
export const launchBrowser = (program = "chromium-headless-shell") =>
  chromium.launch({
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
    executablePath: process.env.CHROMIUM ?? findProgram(program),
    args: ["--disable-gpu", "--enable-bfcache", `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`],
  });

class Visitor {
  /** Uncaught errors, breaches of the content policy, and requests to other sites. */
  faults = [];

  constructor(page, origin) {
    this.page = page;
    this.context = page.context();
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(origin)) this.faults.push(`It fetched ${request.url()}`);
    });
  }

  /** Goes to a page, and waits until nothing on it is still loading. */
  async open(path) {
    await this.page.goto(path);
    await this.loaded();
    return this;
  }

  /** Opens a page in another tab, which shares this visitor's cookies and storage. */
  async newTab(path) {
    const tab = new Visitor(await this.context.newPage(), new URL(this.page.url()).origin);
    tab.faults = this.faults;
    return tab.open(path);
  }

  /** Presses Back, and fails unless the page comes from the back/forward cache. */
  async back() {
    const devTools = await this.context.newCDPSession(this.page);
    await devTools.send("Page.enable");
    const outcome = new Promise((resolve) => {
      devTools.once("Page.frameNavigated", ({ type }) => resolve(type));
    });
    await this.page.evaluate(() => history.back());
    assert.equal(await within(outcome, "Back"), "BackForwardCacheRestore");
  }

  loaded() {
    return this.lacks("[aria-busy=true]");
  }

  /** Waits for something visible that matches `selector` and holds `text`, and returns it. */
  async sees(selector, text) {
    const found = this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
    await found.waitFor();
    return found;
  }

  /** Waits for the element to be in the page. An SVG stroke can be there with no area. */
  has(selector) {
    return this.page.locator(selector).first().waitFor({ state: "attached" });
  }

  lacks(selector) {
    return this.page.locator(selector).first().waitFor({ state: "detached" });
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  /** Waits for a screen reader to be told `text`. */
  hears(text) {
    return this.page.locator("#announcer p", { hasText: text }).first().waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  /** Presses Escape. A dialog leaves the page only in a later task, so this waits for that. */
  async dismiss() {
    await this.page.keyboard.press("Escape");
    await this.lacks("dialog");
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  cell(name) {
    return this.page.locator(`button[data-cell="${name}"]`);
  }

  /** Waits until a cell holds "X" or "O", or is "empty". */
  seesCell(name, content) {
    return this.has(`button[data-cell="${name}"][aria-label*=", ${content}"]`);
  }

  /** Clicks cells separated by spaces, each once it can be played, and waits for its mark. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      await this.cell(move).click();
      await this.lacks(`button[data-cell="${move}"][aria-label*=", empty"]`);
    }
  }

  /** Waits until a game's page, other than that of game `previous`, is ready. Returns its id. */
  async arrives(previous) {
    await this.page.waitForURL(
      ({ pathname }) => /^\/g\//.test(pathname) && pathname !== `/g/${previous}`,
    );
    await this.has("button[data-cell]");
    return new URL(this.page.url()).pathname.slice("/g/".length);
  }

  /** Fails if axe finds anything on the page as it stands, in the light theme or the dark. */
  async assertAccessible(what) {
    for (const colorScheme of ["light", "dark"]) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode();
      const { violations } = await axe.options({ resultTypes: ["violations"] }).analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
      );
      assert.deepEqual(found, [], `${what}, ${colorScheme}`);
    }
  }

  /** Fails if the page scrolls sideways. */
  async assertFitsWidth(what) {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= this.page.viewportSize().width, `${what} is ${width} px wide`);
  }
}

/** Runs in the page. A toast stays until the next replaces it, so that no stall can hide it. */
function keepToasts() {
  const { remove } = Element.prototype;
  Element.prototype.remove = function () {
    if (!this.matches(".toast")) remove.call(this);
  };
}

/** Gives a context the identity of an API client, by the cookie that the server would set. */
async function signIn(context, client, origin) {
  const { code } = await client.post("/api/me/transfers");
  const reply = await context.request.post(`${origin}/api/sessions`, { data: { code } });
  assert.equal(reply.status(), 201);
}

/**
 * Starts a server and a browser for a test file. `visit(path, options)` opens a page in a new
 * context, which closes with its test and fails it on any fault. Beside Playwright's options:
 * - `as`: the API client whose player this visitor is.
 * - `prepare(page)`: runs before the page loads.
 * - `origin`: another name for the server.
 */
export async function siteForFile(serverOptions, browserProgram) {
  const visitors = [];
  const browser = await launchBrowser(browserProgram);
  after(() => browser.close());
  const server = await serverForFile(serverOptions);
  afterEach(async () => {
    const leaving = visitors.splice(0);
    await Promise.all(leaving.map(({ context }) => context.close()));
    assert.deepEqual(
      leaving.flatMap(({ faults }) => faults),
      [],
    );
  });

  async function visit(path, { as, prepare, origin = server.url, ...options } = {}) {
    const context = await browser.newContext({
      baseURL: origin,
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(keepToasts);
    const visitor = new Visitor(await context.newPage(), origin);
    visitors.push(visitor);
    if (as) await signIn(context, as, origin);
    await prepare?.(visitor.page);
    return visitor.open(path);
  }

  /** Opens a game of support/games.js as the player of one side. */
  const sit = (table, side, options) => visit(`/g/${table.id}`, { as: table[side], ...options });

  return { server, visit, sit };
}

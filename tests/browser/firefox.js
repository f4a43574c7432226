// The system's Firefox, driven by WebDriver BiDi. Playwright drives only its own patched build.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import WebSocket from "ws";
import { atExit, findProgram, temporaryFolder } from "../support/system.js";
import { Inbox, until, within } from "../support/wait.js";

/** With no DNS it reaches the test's server, which has a numeric address, and nothing of Mozilla's. */
const PREFERENCES = { "network.dns.disabled": true, "ui.prefersReducedMotion": 1 };

/** Its first start in a new profile does much work, which lasts into the first commands. */
const FIREFOX_PATIENCE_MS = 120_000;

/** Firefox logs errors if a page closes a socket that is still opening, as it may on signing in. */
const ABOUT_A_SOCKET = /^(Firefox can.t establish a|The) connection to .*ws:\/\//;

class Firefox {
  /** Uncaught errors, and errors in the console. */
  faults = [];
  #answers = new Map();
  #socket;
  #context;

  constructor(socket) {
    this.#socket = socket;
    socket.on("message", (bytes) => {
      const message = JSON.parse(bytes);
      this.#answers.get(message.id)?.(message);
      const { level, text } = message.params ?? {};
      if (level === "error" && !ABOUT_A_SOCKET.test(text)) this.faults.push(text);
    });
  }

  async #ask(method, params = {}) {
    const id = this.#answers.size + 1;
    const answered = new Promise((resolve) => this.#answers.set(id, resolve));
    this.#socket.send(JSON.stringify({ id, method, params }));
    const { type, message, result } = await within(
      answered,
      `Firefox to answer ${method}`,
      FIREFOX_PATIENCE_MS,
    );
    assert.equal(type, "success", message);
    return result;
  }

  async open(url) {
    if (!this.#context) {
      await this.#ask("session.new", { capabilities: {} });
      await this.#ask("session.subscribe", { events: ["log.entryAdded"] });
      this.#context = (await this.#ask("browsingContext.getTree")).contexts[0].context;
    }
    await this.#ask("browsingContext.navigate", { context: this.#context, url, wait: "complete" });
  }

  /** Calls a function in the page. Its argument and its result travel as JSON. */
  async evaluate(task, argument) {
    const { result, exceptionDetails } = await this.#ask("script.evaluate", {
      expression: `JSON.stringify((${task})(${JSON.stringify(argument)}) ?? null)`,
      target: { context: this.#context },
      awaitPromise: false,
    });
    assert.ok(result, exceptionDetails?.text);
    return JSON.parse(result.value);
  }

  /** Waits for something that matches `selector` and holds `text`. */
  sees(selector, text = "") {
    const holds = ([selector, text]) =>
      [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text));
    return until(() => this.evaluate(holds, [selector, text]), `${selector} ${text}`);
  }

  /** Clicks with the mouse, once the element is what the mouse would hit. */
  async click(selector) {
    const aim = (selector) => {
      const element = document.querySelector(selector);
      element?.scrollIntoView({ block: "nearest" });
      const { left, top, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
      const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
      return element?.contains(document.elementFromPoint(x, y)) && { x, y };
    };
    const place = await until(() => this.evaluate(aim, selector), `${selector} to take a click`);
    const actions = [
      { type: "pointerMove", ...place },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.#ask("input.performActions", {
      context: this.#context,
      actions: [{ type: "pointer", id: "mouse", actions }],
    });
  }
}

/** Starts Firefox with a new profile. It ends with the test `t`. */
export async function launchFirefox(t) {
  const profile = temporaryFolder();
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const child = spawn(
    process.env.FIREFOX ?? findProgram("firefox-esr"),
    ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
    { env: { PATH: process.env.PATH, HOME: profile }, stdio: ["ignore", "ignore", "pipe"] },
  );
  const closed = once(child, "exit");
  atExit(() => child.kill("SIGKILL"));
  t.after(() => child.kill() && closed);

  const log = new Inbox();
  createInterface({ input: child.stderr }).on("line", (line) => log.put(line));
  closed.then(() => log.end(`Firefox ended:\n${log.all.join("\n")}`));
  const line = await log.next(
    (it) => it.includes("BiDi listening"),
    "Firefox to start",
    FIREFOX_PATIENCE_MS,
  );
  const socket = new WebSocket(`${/ws:\S+/.exec(line)[0]}/session`);
  await once(socket, "open");
  return new Firefox(socket);
}

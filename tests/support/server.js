// The real program, started on a free loopback port.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { Client } from "./client.js";
import { copyBlankCluster, sql } from "./postgres.js";
import { atExit, NOUGHTS_BIN, reservePort, temporaryFolder } from "./system.js";
import { until, within } from "./wait.js";

export const METRICS_TOKEN = "metrics-token-for-tests";

const SANITIZER_REPORT = /\b(Address|Leak|Thread|UndefinedBehavior)Sanitizer\b|runtime error:/;

/** The caller's own settings must not reach the program: they could name a real database. */
export function cleanEnvironment(extra = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NOUGHTS_(?!WWW$)|PG|DATABASE_URL$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), ...extra };
}

function assertNoSanitizerReport(log) {
  const at = log.search(SANITIZER_REPORT);
  if (at >= 0) assert.fail(`A sanitizer reported:\n${log.slice(Math.max(0, at - 200), at + 8000)}`);
}

/** Runs the program to its end, and returns `{status, stdout, stderr}`. */
export async function runNoughts(args, { env, input = "", cwd } = {}) {
  const child = spawn(NOUGHTS_BIN, args, { env: cleanEnvironment(env), cwd });
  const forget = atExit(() => child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  // A program that fails early never reads its input.
  child.stdin.on("error", () => {}).end(input);
  const [status] = await within(once(child, "close"), `noughts ${args.join(" ")} to end`);
  forget();
  assertNoSanitizerReport(output.stderr);
  return { status, ...output };
}

class Server {
  /** Everything written to standard error since the latest start. */
  log = "";
  #child;
  #exited;
  #options;
  #reservation;

  constructor(options) {
    this.#options = options;
    this.port = options.port ?? 0;
    this.dataDir = options.database ? null : (options.dataDir ?? join(temporaryFolder(), "data"));
  }

  get pid() {
    return this.#child.pid;
  }

  get running() {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Starts it, or starts it again with the same port and data, and waits until it is ready. */
  async start() {
    const { args = [], env, database, rateLimit, launcher = [] } = this.#options;
    const [program, ...rest] = [
      ...[...launcher, this.#options.program ?? NOUGHTS_BIN, "serve", "--port", String(this.port)],
      ...(database ? ["--database", database] : ["--data-dir", this.dataDir]),
      ...(rateLimit ? [] : ["--no-rate-limit"]),
      ...args,
    ];
    const child = spawn(program, rest, {
      env: cleanEnvironment({ NOUGHTS_METRICS_TOKEN: METRICS_TOKEN, ...env }),
      stdio: ["ignore", "pipe", "pipe"],
    });
    child.once(
      "exit",
      atExit(() => child.kill("SIGKILL")),
    );
    this.#child = child;
    this.#exited = once(child, "close");
    this.log = "";
    child.stderr.setEncoding("utf8").on("data", (text) => {
      this.log += text;
    });

    this.port = await this.#killIfLate(this.#announcedPort(), "the server to start");
    this.url = `http://127.0.0.1:${this.port}`;
    this.api = new Client(this.url);
    return this;
  }

  #killIfLate(event, what) {
    return within(event, what).catch((error) => {
      this.#child.kill("SIGKILL");
      throw error;
    });
  }

  #announcedPort() {
    return new Promise((resolve, reject) => {
      createInterface({ input: this.#child.stdout }).on("line", (line) => {
        const match = /^Noughts is at http:\/\/\S+:(\d+)/.exec(line);
        if (match) resolve(Number(match[1]));
      });
      this.#exited.then(() => reject(new Error(`The server did not start:\n${this.log}`)), reject);
    });
  }

  /** Stops it as an operator would. It must exit with 0, and no sanitizer may have reported. */
  async stop(signal = "SIGTERM") {
    const [status, killer] = await this.#end(signal);
    assert.equal(status, 0, `The server ended with ${killer ?? status}:\n${this.log.slice(-3000)}`);
  }

  /** `kill -9`. */
  async kill() {
    await this.#end("SIGKILL");
  }

  async #end(signal) {
    this.#child.kill(signal);
    const ending = await this.#killIfLate(this.#exited, "the server to stop");
    // It may be started again. If the port has gone already, that start will say so.
    this.#reservation ??= reservePort(this.port).catch(() => null);
    await this.#reservation;
    assertNoSanitizerReport(this.log);
    return ending;
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** The process id of its private PostgreSQL. */
  get postgresPid() {
    const lockFile = join(this.dataDir, "postgres/data/postmaster.pid");
    return Number.parseInt(readFileSync(lockFile, "utf8"), 10);
  }

  /** The URL of its database, private or not. */
  get database() {
    if (this.#options.database) return this.#options.database;
    const socketFolder = encodeURIComponent(join(this.dataDir, "postgres"));
    return `postgresql://noughts@${socketFolder}/postgres`;
  }

  /** Runs one statement on its database, and returns the rows. */
  sql(text, values) {
    return sql(this.database, text, values);
  }

  /** Stops reading its standard error, and returns a function that starts again. */
  pauseLog() {
    const { stderr } = this.#child;
    stderr.pause();
    return () => stderr.resume();
  }

  /** Waits for a line of the log that matches, and returns it. */
  logLine(pattern) {
    const find = () => this.log.split("\n").find((line) => pattern.test(line));
    return until(find, `${pattern} in the log`);
  }
}

/**
 * Starts a server, which the caller stops. Options, none of them needed:
 * - `database`: a URL. Without one it runs its private PostgreSQL, in `dataDir` or a new folder.
 * - `rateLimit`: true to leave the rate limits on.
 * - `port`, `args`, `env`; `launcher`, a command to run it through; and `program`, another build.
 */
export const startServer = (options = {}) => new Server(options).start();

/** As startServer, but a new private database is a copy of a blank one, which spares it initdb. */
export async function startServerQuickly(options) {
  const server = new Server(options ?? {});
  if (!options?.database && !options?.dataDir) {
    await copyBlankCluster(join(server.dataDir, "postgres/data"));
  }
  return server.start();
}

const fileServers = [];

/** Stops the newest first, since it may use an older one's database, and all even if one fails. */
async function stopFileServers() {
  const server = fileServers.pop();
  if (server) await server.stop().finally(stopFileServers);
}

/** Starts a server for a whole test file, and stops it after the file's last test. */
export async function serverForFile(options) {
  const server = await startServerQuickly(options);
  if (fileServers.push(server) === 1) after(stopFileServers);
  return server;
}

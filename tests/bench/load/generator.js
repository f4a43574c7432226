// Drives generator.c, and measures the CPU that each process spends while it runs.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { atExit, NOUGHTS_BIN } from "../../support/system.js";
import { cpuSeconds } from "./processes.js";

const BUILD = dirname(NOUGHTS_BIN);
const TARGET = "tests/bench/load/generator";

export const buildGenerator = () => execFileSync("ninja", ["-C", BUILD, "noughts", TARGET]);

/** The sum of one or more runs. */
export class Measurement {
  seconds = 0;
  timingsUs = [];
  /** Seconds, by process. */
  cpu = {};

  add(other) {
    this.seconds += other.seconds;
    this.timingsUs = this.timingsUs.concat(other.timingsUs);
    for (const [name, spent] of Object.entries(other.cpu)) {
      this.cpu[name] = (this.cpu[name] ?? 0) + spent;
    }
    return this;
  }

  get count() {
    return this.timingsUs.length;
  }

  get rate() {
    return this.count / this.seconds;
  }

  percentileMs(percent) {
    const sorted = Float64Array.from(this.timingsUs).sort();
    return sorted[Math.ceil((sorted.length * percent) / 100) - 1] / 1000;
  }

  /** A process's CPU for each timed step. */
  cpuUs(name) {
    return (1e6 * this.cpu[name]) / this.count;
  }
}

/** Aimed at a server, or at a site of several: `ports` and `pids`, and a `bystanderPid`. */
export class Generator {
  #child;
  #lines;
  #pids;

  constructor(server, clients, socketsEach = 3) {
    this.clients = clients;
    const args = [clients, socketsEach, ...(server.ports ?? [server.port])];
    this.#child = spawn(join(BUILD, TARGET), args, { stdio: ["pipe", "pipe", "inherit"] });
    this.exited = once(this.#child, "exit").then(atExit(() => this.#child.kill()));
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    this.#pids = {
      server: server.pids ?? [server.pid],
      postgres: [server.postgresPid],
      generator: [this.#child.pid],
      bystander: [server.bystanderPid],
    };
  }

  #cpu() {
    return Object.entries(this.#pids).map(([name, pids]) => [
      name,
      pids.reduce((sum, pid) => sum + cpuSeconds(pid, name === "postgres"), 0),
    ]);
  }

  /** Takes the clients through a script: once, or over and over for `seconds`. */
  async run(script, { clients = this.clients, atOnce = 50, seconds = 0 } = {}) {
    const before = Object.fromEntries(this.#cpu());
    const run = `run ${clients} ${atOnce} ${Math.round(seconds * 1000)}`;
    this.#child.stdin.write(`${script.join("\n")}\n${run}\n`);
    const { value: line, done } = await this.#lines.next();
    if (done) throw new Error("The load generator failed.");

    const cpu = Object.fromEntries(this.#cpu().map(([name, now]) => [name, now - before[name]]));
    const [lengthUs, ...timingsUs] = line.split(" ").map(Number);
    return new Measurement().add({ seconds: lengthUs / 1e6, timingsUs, cpu });
  }

  /** As `run`, with a socket that is opened first and closed afterwards, off the clock. */
  async runConnected(socket, script, options) {
    await this.run([`connect ${socket}`]);
    const measured = await this.run(script, options);
    await this.run([`close ${socket}`]);
    return measured;
  }

  end() {
    this.#child.stdin.end();
    return this.exited;
  }
}

/** Calls `use` with a generator aimed at `server`, and closes all of its sockets afterwards. */
export async function withGenerator(server, { clients, socketsEach }, use) {
  const generator = new Generator(server, clients, socketsEach);
  try {
    return await use(generator);
  } finally {
    await generator.end();
  }
}

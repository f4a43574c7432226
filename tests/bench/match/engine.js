// One engine's process, as lines in and lines out.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Loses the game. `kind` is "illegal", "crashes" or "timeouts". */
export class EngineFault extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

export class Engine {
  child = null;

  constructor(command, forfeitMs) {
    this.command = command;
    this.forfeitMs = forfeitMs;
  }

  get isRunning() {
    return this.child !== null;
  }

  launch() {
    // A group of its own, so that ending it also ends whatever its shell started.
    this.child = spawn(this.command, {
      shell: true,
      detached: true,
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.exited = once(this.child, "exit");
    // A write to a dead engine is reported by the read that follows it.
    this.child.stdin.on("error", () => {});
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    process.on("exit", this.kill);
  }

  send(lines) {
    this.child.stdin.write(`${lines.join("\n")}\n`);
  }

  /** The next line that is neither empty nor matched by `chatter`. */
  async read(chatter) {
    let timer;
    const silence = new Promise((_, reject) => {
      const fault = () => reject(new EngineFault("timeouts", "did not answer in time"));
      timer = setTimeout(fault, this.forfeitMs);
    });
    try {
      for (;;) {
        const { value, done } = await Promise.race([this.lines.next(), silence]);
        if (done) throw new EngineFault("crashes", "exited");
        if (value.trim() && !chatter?.test(value)) return value.trim();
      }
    } finally {
      clearTimeout(timer);
    }
  }

  kill = () => {
    try {
      process.kill(-this.child.pid, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  };

  async stop() {
    if (!this.isRunning) return;
    this.kill();
    this.child = null;
    process.off("exit", this.kill);
    await this.exited;
  }
}

// What the tests need from the machine: paths, programs, ports and folders.
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const NOUGHTS_BIN = resolve(process.env.NOUGHTS_BIN ?? join(ROOT, "build/noughts"));

const leftovers = new Set();
process.on("exit", () => {
  for (const clean of [...leftovers].reverse()) clean();
});
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** Runs `clean` when the test file ends, however it ends. The returned function cancels that. */
export function atExit(clean) {
  leftovers.add(clean);
  return () => leftovers.delete(clean);
}

/** A new folder that goes when the test file ends. Under root, PostgreSQL's user can reach it. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "noughts-test-"));
  chmodSync(folder, 0o755);
  atExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** The path of a program on PATH or in one of `folders`. Its absence fails the test. */
export function findProgram(name, folders = []) {
  const found = [...folders, ...process.env.PATH.split(delimiter), "/usr/sbin"]
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!found) throw new Error(`The tests need ${name}. scripts/test installs it.`);
  return found;
}

/**
 * Keeps a loopback port, or any free one, until the test file ends, and returns its number. One end
 * of an idle connection is bound to it. So the system gives it to nobody who asks for a free port,
 * yet a server that names it can listen there, and until one does, connections are refused.
 */
export async function reservePort(localPort = 0) {
  const host = "127.0.0.1";
  const farEnd = createServer((socket) => socket.unref()).listen(0, host);
  await once(farEnd, "listening");
  try {
    const holder = connect({ host, port: farEnd.address().port, localAddress: host, localPort });
    await Promise.all([once(holder, "connect"), once(farEnd, "connection")]);
    return holder.unref().localPort;
  } finally {
    farEnd.close();
  }
}

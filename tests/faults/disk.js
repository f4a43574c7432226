// A real disk that is small enough to fill: a tmpfs that only one helper process has mounted.
import assert from "node:assert/strict";
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { clusterOwner } from "../support/postgres.js";
import { atExit, temporaryFolder } from "../support/system.js";
import { within } from "../support/wait.js";

const UNSHARE = ["--user", "--map-root-user", "--mount"];

/** Why a small disk cannot be made on this system, or false if it can. */
export const noSmallDisk =
  spawnSync("unshare", [...UNSHARE, "true"], { ...clusterOwner(), cwd: "/" }).status !== 0 &&
  "this system allows no user namespaces";

/** Mounts the disk, and returns a path to it that works from outside the helper's namespace. */
async function mount(owner, megabytes) {
  const folder = temporaryFolder();
  const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo && exec cat`;
  const helper = spawn("unshare", [...UNSHARE, "sh", "-c", script, folder], {
    ...owner,
    cwd: "/",
    stdio: ["pipe", "pipe", "inherit"],
  });
  atExit(() => helper.kill("SIGKILL"));
  await within(once(helper.stdout, "data"), "a tmpfs");
  for (const handle of [helper, helper.stdin, helper.stdout]) handle.unref();
  return `/proc/${helper.pid}/root${folder}`;
}

/**
 * Restarts a cluster with its tables on a small disk. Its log stays where it is, so PostgreSQL
 * keeps running when the disk is full, and only writes that need a new page fail.
 */
export async function moveToSmallDisk(cluster, megabytes) {
  const disk = await mount(cluster.owner, megabytes);
  const tables = join(cluster.folder, "base");
  const options = { ...cluster.owner, cwd: "/", env: { PATH: process.env.PATH } };
  const run = (program, ...args) => promisify(execFile)(program, args, options);
  await cluster.stop();
  await run("mv", tables, disk);
  symlinkSync(join(disk, "base"), tables);
  await cluster.start();

  const filler = join(disk, "filler");
  return {
    fill: () => assert.rejects(run("cp", "/dev/zero", filler), /No space left/),
    free: () => run("rm", filler),
  };
}

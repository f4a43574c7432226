// What /proc says of a process's CPU and memory.
import { readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

const read = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "utf8");

function ownTicks(pid, withEndedChildren) {
  const fields = read(pid, "stat").split(") ")[1].split(" ");
  const times = fields.slice(11, withEndedChildren ? 15 : 13);
  return times.reduce((sum, ticks) => sum + Number(ticks), 0);
}

function childTicks(pid) {
  try {
    return ownTicks(pid, false);
  } catch {
    return 0; // It has just ended, and now counts toward its parent.
  }
}

/** User and system time together. No process at all has spent none. */
export function cpuSeconds(pid, withChildren) {
  if (!pid) return 0;
  const children = withChildren ? read(pid, `task/${pid}/children`).match(/\d+/g) : null;
  const ticks = (children ?? []).reduce((sum, child) => sum + childTicks(child), 0);
  return (ticks + ownTicks(pid, withChildren)) / TICKS_PER_SECOND;
}

export const residentKiB = (pid) => Number(/VmRSS:\s+(\d+)/.exec(read(pid, "status"))[1]);

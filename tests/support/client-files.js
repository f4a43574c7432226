// The files of www/, for the tests that read them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./system.js";

export const WWW = join(ROOT, "www");

/** Each file whose name ends so, with its `name` within www/, its whole `path` and its `text`. */
export const clientFiles = (ending) =>
  readdirSync(WWW, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => ({ name, path: join(WWW, name), text: readFileSync(join(WWW, name), "utf8") }));

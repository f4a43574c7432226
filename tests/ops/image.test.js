// The Docker image lists its packages by hand. They must cover what the program needs.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NOUGHTS_BIN, ROOT } from "../support/system.js";

const recipe = readFileSync(join(ROOT, "docker/Dockerfile"), "utf8").replaceAll("\\\n", " ");
const listed = /--no-install-recommends ([^&]+)/.exec(recipe)[1].trim().split(/\s+/);

/** The C library is in the base image, and only a test's build has the sanitizers. */
const NEEDS_NO_PACKAGE = /^(ld-linux|lib(c|m|gcc_s|asan|ubsan|tsan)\.)/;

const ownerOf = (library) =>
  execFileSync("dpkg-query", ["--search", `*/${library}`], { encoding: "utf8" }).split(":")[0];

const skip = spawnSync("dpkg-query", ["--version"]).error && "packages have other names here";

test("the image has a package for each library that the program links", { skip }, () => {
  const dynamic = execFileSync("readelf", ["--dynamic", NOUGHTS_BIN], { encoding: "utf8" });
  const libraries = [...dynamic.matchAll(/\(NEEDED\).*\[(.+)\]/g)].map((match) => match[1]);
  const packages = libraries.filter((name) => !NEEDS_NO_PACKAGE.test(name)).map(ownerOf);
  assert.ok(packages.includes("libpq5"), `It links ${libraries}.`);
  assert.deepEqual(
    packages.filter((name) => !listed.includes(name)),
    [],
  );
});

test("the image has the certificates that outgoing HTTPS needs", () => {
  assert.ok(listed.includes("ca-certificates"));
});

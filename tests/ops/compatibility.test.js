// releases/ holds a backup made by each release, and what that release showed of it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { startServer } from "../support/server.js";
import { ROOT } from "../support/system.js";
import { assertSiteIsWhole } from "./sample-site.js";
import { newPath, succeed } from "./support.js";

const folder = join(ROOT, "tests/ops/releases");
const releases = readdirSync(folder).flatMap((name) => /^(.+)\.backup$/.exec(name)?.[1] ?? []);
assert.ok(releases.includes("1.0.0"));

for (const release of releases) {
  test(`a database of version ${release} opens whole`, async (context) => {
    const dataDir = newPath();
    await succeed(["restore", join(folder, `${release}.backup`), "--data-dir", dataDir]);
    const server = await startServer({ dataDir });
    context.after(() => server.stop());

    // A deviation grows while its player is away, so the record is made to seem fresh.
    const fresh =
      "UPDATE standings SET rated_at_ms = now_ms() WHERE rated_at_ms > 0 RETURNING true";
    assert.notEqual((await server.sql(fresh)).length, 0);

    const site = JSON.parse(gunzipSync(readFileSync(join(folder, `${release}.json.gz`))));
    await assertSiteIsWhole(server, site);
  });
}

// Saves a sample site as this version stores and shows it, for compatibility.test.js to open in
// every later version. Run it once for each release: node tests/ops/releases/record.js
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { startServer } from "../../support/server.js";
import { fillSite } from "../sample-site.js";
import { succeed } from "../support.js";

const version = (await succeed(["--version"])).trim().split(" ")[1];
const path = (ending) => fileURLToPath(new URL(`${version}.${ending}`, import.meta.url));

const server = await startServer();
writeFileSync(path("json.gz"), gzipSync(JSON.stringify(await fillSite(server))));
await succeed(["backup", path("backup"), "--data-dir", server.dataDir]);
await server.stop();

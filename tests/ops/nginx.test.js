// Real nginx with the configuration that docs/hosting.md gives, less its ports and paths.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import WebSocket from "ws";
import { Client } from "../support/client.js";
import { serverForFile } from "../support/server.js";
import { atExit, findProgram, reservePort, temporaryFolder } from "../support/system.js";
import { Inbox, until, within } from "../support/wait.js";
import { readProjectFile } from "./support.js";

const NAME = "play.example.org";
const folder = temporaryFolder();
const [plainPort, tlsPort] = await Promise.all([reservePort(), reservePort()]);
const origin = `https://${NAME}:${tlsPort}`;

function makeCertificate() {
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1
    -subj /CN=${NAME} -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", args.split(/\s+/), { cwd: folder, stdio: "ignore" });
  return readFileSync(join(folder, "fullchain.pem"));
}

function writeConfiguration(serverPort) {
  const site = /```nginx\n([^`]+)```/
    .exec(readProjectFile("docs/hosting.md"))[1]
    .replace("127.0.0.1:8080", `127.0.0.1:${serverPort}`)
    .replace(/listen 80\b/, `listen 127.0.0.1:${plainPort}`)
    .replace(/listen 443\b/, `listen 127.0.0.1:${tlsPort}`)
    .replaceAll(`/etc/letsencrypt/live/${NAME}`, folder);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  const file = join(folder, "nginx.conf");
  const main = "daemon off; master_process off; pid nginx.pid; events {}";
  // A request with this header meets a password of nginx's own, as on a site that is not public.
  writeFileSync(join(folder, "passwords"), "club:{PLAIN}secret\n");
  const guard = `map $http_x_guarded $realm { default off; yes Club; }
    auth_basic $realm; auth_basic_user_file passwords;`;
  writeFileSync(file, `${main} http { access_log off; ${paths.join(" ")} ${guard} ${site} }`);
  return file;
}

const tls = { ca: makeCertificate(), servername: NAME };
const server = await serverForFile({
  args: ["--public-url", origin, "--trusted-proxy", "127.0.0.1"],
});
const args = ["-p", folder, "-e", "stderr", "-c", writeConfiguration(server.port)];
const nginx = spawn(findProgram("nginx"), args, { stdio: ["ignore", "ignore", "inherit"] });
atExit(() => nginx.kill("SIGKILL"));
after(() => nginx.kill());

/** A request as a browser on the site would make it. */
async function send(method, path, { cookie, body, ...options } = {}) {
  const headers = { host: new URL(origin).host, origin, ...(cookie && { cookie }) };
  const sent = request(`https://127.0.0.1:${tlsPort}${path}`, {
    ...{ ...tls, ...options, method, agent: false },
    headers: { ...headers, ...options.headers },
  });
  const [reply] = await within(once(sent.end(body), "response"), `${method} ${path}`);
  const [setCookie] = reply.headers["set-cookie"] ?? [];
  return { setCookie, cookie: setCookie?.split(";")[0], body: await json(reply) };
}

await until(() => send("GET", "/api/modes").catch(() => null), "nginx to start");

test("plain HTTP leads to HTTPS", async () => {
  const plain = new Client(`http://127.0.0.1:${plainPort}`, { headers: { host: NAME } });
  const reply = await plain.send("GET", "/help");
  assert.deepEqual([reply.status, reply.headers.location], [301, `https://${NAME}/help`]);
});

test("a game is played over TLS, by a secure cookie, a WebSocket and a long poll", async () => {
  const made = await send("POST", "/api/games", { body: '{"mode": "classic"}' });
  const path = `/api/games/${made.body.id}`;
  assert.equal(made.body.url, `${origin}/g/${made.body.id}`);
  assert.match(made.setCookie, /; Secure/);
  const joined = await send("POST", `${path}/join`);

  const headers = { host: new URL(origin).host, origin, cookie: made.cookie };
  const socket = new WebSocket(`wss://127.0.0.1:${tlsPort}${path}/ws`, { ...tls, headers });
  const inbox = new Inbox();
  socket.on("message", (data) => inbox.put(JSON.parse(data)));
  await inbox.next();

  const poll = send("GET", `${path}?after=${joined.body.version}`);
  socket.send('{"type": "move", "move": "b2"}');
  assert.deepEqual((await poll).body.moves, ["b2"]);

  await send("POST", `${path}/moves`, { cookie: joined.cookie, body: '{"move": "a1"}' });
  const { game } = await inbox.next((message) => message.game.ply === 2);
  assert.deepEqual(game.moves, ["b2", "a1"]);
  socket.terminate();
});

test("behind nginx's own password, an invitation is accepted and played", async () => {
  const guarded = { headers: { "x-guarded": "yes" }, auth: "club:secret" };
  const made = await send("POST", "/api/games", { ...guarded, body: '{"mark": "o"}' });
  const path = `/api/games/${made.body.id}`;
  const { cookie } = await send("POST", `${path}/join`, guarded);
  const moved = await send("POST", `${path}/moves`, { ...guarded, cookie, body: '{"move": "e5"}' });
  assert.deepEqual(moved.body.moves, ["e5"]);
  await assert.rejects(send("GET", path, { ...guarded, auth: "club:wrong" }), SyntaxError);
});

test("the server learns the visitor's address, whatever the visitor claims", async () => {
  const headers = { "x-forwarded-for": "203.0.113.9" };
  await send("GET", "/api/lobby", { localAddress: "127.0.0.7", headers });
  assert.match(await server.logLine(/\/api\/lobby/), /\b127\.0\.0\.7\b/);
});

// A push service and its browsers, on loopback. It reads messages with Node's own cryptography.
import assert from "node:assert/strict";
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { after } from "node:test";
import { Inbox } from "./wait.js";

const derive = (secret, salt, info, length) =>
  Buffer.from(hkdfSync("sha256", secret, salt, info, length));
const decoded = (text) => Buffer.from(text, "base64url");

/** The receiving half of RFC 8291. */
function decrypt(body, { keys, auth }) {
  const [salt, senderKey, record] = [
    body.subarray(0, 16),
    body.subarray(21, 86),
    body.subarray(86),
  ];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), keys.getPublicKey(), senderKey]);
  const secret = derive(keys.computeSecret(senderKey), auth, info, 32);
  const cipher = createDecipheriv(
    "aes-128-gcm",
    derive(secret, salt, "Content-Encoding: aes128gcm\0", 16),
    derive(secret, salt, "Content-Encoding: nonce\0", 12),
  ).setAuthTag(record.subarray(-16));
  const plain = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  assert.equal(plain.at(-1), 2);
  return JSON.parse(plain.subarray(0, -1));
}

/** Checks the signature of RFC 8292, and returns the `key` and the `claims`. */
function readAuthorization(value) {
  const [, signed, signature, key] = /^vapid t=([\w-]+\.[\w-]+)\.([\w-]+), k=([\w-]+)$/.exec(value);
  const [x, y] = [1, 33].map((at) => decoded(key).toString("base64url", at, at + 32));
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signer = { key: publicKey, dsaEncoding: "ieee-p1363" };
  assert.ok(verify("sha256", Buffer.from(signed), signer, decoded(signature)));
  const [header, claims] = signed.split(".").map((part) => JSON.parse(decoded(part)));
  assert.equal(header.alg, "ES256");
  return { key, claims };
}

/**
 * Starts a service for a test file. `serverOptions` make a server send to it, and to nothing else.
 * `browser(status)` gives a `subscription`, and the `messages` posted to it. Each is answered with
 * that status, or never if it is null.
 */
export async function pushServiceForFile() {
  const browsers = new Map();
  const service = createServer(async (request, reply) => {
    const browser = browsers.get(request.url);
    const { headers } = request;
    const text = decrypt(await buffer(request), browser);
    browser.messages.put({ text, headers, ...readAuthorization(headers.authorization) });
    if (browser.status) reply.writeHead(browser.status, browser.headers).end();
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  after(() => service.close().closeAllConnections());
  const origin = `http://127.0.0.1:${service.address().port}`;

  function browser(status = 201, headers = {}) {
    const [path, keys, auth] = [
      `/secret-${browsers.size}`,
      createECDH("prime256v1"),
      randomBytes(16),
    ];
    const messages = new Inbox();
    browsers.set(path, { keys, auth, status, headers, messages });
    const p256dh = keys.generateKeys("base64url");
    const subscription = { endpoint: origin + path, p256dh, auth: auth.toString("base64url") };
    return { subscription, messages };
  }
  const serverOptions = { env: { NOUGHTS_PUSH_HOSTS: origin, no_proxy: "127.0.0.1" } };
  return { origin, serverOptions, browser };
}

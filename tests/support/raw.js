// Bytes on a socket, for what no well-behaved client library will send.
import { once } from "node:events";
import { connect } from "node:net";
import { Inbox, within } from "./wait.js";

export const OPCODE = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };

/** Connects to a server. `socket.ended` resolves when the connection closes, however it does. */
export async function openConnection({ port }) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  socket.on("error", () => {});
  socket.ended = new Promise((resolve) => socket.once("close", resolve));
  await once(socket, "connect");
  return socket;
}

/** Sends `bytes`, and returns all that comes back before the server closes. */
export async function rawExchange(server, bytes) {
  const socket = await openConnection(server);
  const chunks = [];
  socket.on("data", (chunk) => chunks.push(chunk)).write(bytes);
  await within(socket.ended, "the server to close the connection");
  return Buffer.concat(chunks).toString();
}

/** The head of an HTTP request. */
export const requestHead = (method, path, headers = {}) => {
  const lines = Object.entries({ Host: "localhost", ...headers }).map(([k, v]) => `${k}: ${v}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n`;
};

/** The key is the example in RFC 6455. */
export const HANDSHAKE = {
  Upgrade: "websocket",
  Connection: "Upgrade",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
};

/** A client's frame, of under 64 KiB. */
export function frame(opcode, payload = "", { fin = true, masked = true, reserved = 0 } = {}) {
  const data = Buffer.from(payload);
  const size = data.length < 126 ? [data.length] : [126, data.length >> 8, data.length & 255];
  const head = [(fin ? 0x80 : 0) | (reserved << 4) | opcode, size[0] | (masked ? 0x80 : 0)];
  const mask = masked ? [0x12, 0x34, 0x56, 0x78] : [];
  const body = masked ? data.map((byte, index) => byte ^ mask[index % 4]) : data;
  return Buffer.concat([Buffer.from([...head, ...size.slice(1), ...mask]), body]);
}

/** The server's frame at the start of `bytes`, or null if it is not all there. */
function firstFrame(bytes) {
  const extended = (bytes[1] & 0x7f) === 126;
  const start = extended ? 4 : 2;
  if (bytes.length < start) return null;
  const end = start + (extended ? bytes.readUInt16BE(2) : bytes[1] & 0x7f);
  if (bytes.length < end) return null;
  return { opcode: bytes[0] & 15, payload: bytes.subarray(start, end), end };
}

class RawSocket {
  frames = new Inbox();
  #pending = Buffer.alloc(0);

  constructor(socket) {
    this.socket = socket;
    socket.on("data", (chunk) => this.#receive(chunk));
    socket.on("close", () => this.frames.end("the connection closed."));
  }

  #receive(chunk) {
    this.#pending = Buffer.concat([this.#pending, chunk]);
    if (!this.head) {
      const end = this.#pending.indexOf("\r\n\r\n");
      if (end < 0) return;
      this.head = this.#pending.subarray(0, end + 2).toString();
      this.#pending = this.#pending.subarray(end + 4);
    }
    for (let next = firstFrame(this.#pending); next; next = firstFrame(this.#pending)) {
      this.#pending = this.#pending.subarray(next.end);
      this.frames.put(next);
    }
  }

  /** The payload of the next frame with this opcode. */
  async payload(opcode, timeoutMs) {
    const what = `a frame with opcode ${opcode}`;
    return (await this.frames.next((next) => next.opcode === opcode, what, timeoutMs)).payload;
  }

  async message() {
    return JSON.parse(await this.payload(OPCODE.text));
  }

  async closeCode() {
    return (await this.payload(OPCODE.close)).readUInt16BE(0);
  }
}

/** Opens a game's WebSocket by hand. `early` goes in the same packet as the handshake. */
export async function openRawSocket(server, id, { token, early = Buffer.alloc(0) } = {}) {
  const headers = { ...HANDSHAKE, ...(token && { Authorization: `Bearer ${token}` }) };
  const raw = new RawSocket(await openConnection(server));
  const head = Buffer.from(requestHead("GET", `/api/games/${id}/ws`, headers));
  raw.socket.write(Buffer.concat([head, early]));
  return raw;
}

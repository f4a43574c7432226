// The API's WebSockets, through the `ws` package.
import { once } from "node:events";
import WebSocket from "ws";
import { assertSchema } from "./openapi.js";
import { Inbox, within } from "./wait.js";

class Socket {
  /** Every message received, parsed. */
  inbox = new Inbox();

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (data) => {
      const message = JSON.parse(data);
      assertSchema("ServerMessage", message);
      this.inbox.put(message);
    });
    // A close always follows an error, and tells the test.
    socket.on("error", () => {});
    this.ended = new Promise((resolve) => {
      socket.on("close", (code) => {
        this.inbox.end(`the socket closed with ${code}.`);
        resolve(code);
      });
    });
  }

  /** Sends a string as it is, and anything else as JSON. */
  send(message) {
    this.socket.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  /** The next message of this type. */
  next(type) {
    return this.inbox.next((message) => message.type === type, `a message of type ${type}`);
  }

  /** The next state of the game that `wanted` accepts. */
  async game(wanted = () => true) {
    const accepts = (message) => message.type === "game" && wanted(message.game);
    return (await this.inbox.next(accepts, `a game with ${wanted}`)).game;
  }

  /** The next state of a topic that `wanted` accepts. */
  async state(topic, wanted = () => true) {
    const kind = topic.split(":")[0];
    const accepts = (message) => message.topic === topic && message[kind] && wanted(message[kind]);
    return (await this.inbox.next(accepts, `${topic} with ${wanted}`))[kind];
  }

  /** Subscribes, and returns the topic's first state. */
  subscribe(topic) {
    this.send({ type: "subscribe", topic });
    return this.state(topic);
  }

  /** Waits for the server to close it, and returns the code. */
  closed() {
    return within(this.ended, "the socket to close");
  }

  close() {
    this.socket.close(1000);
    return this.closed();
  }
}

async function open(client, path) {
  const headers = {
    ...(client.token && { authorization: `Bearer ${client.token}` }),
    ...client.headers,
  };
  const socket = new WebSocket(client.url.replace("http", "ws") + path, { headers });
  const opened = new Socket(socket);
  await within(once(socket, "open"), "the socket to open");
  return opened;
}

/** Opens the socket of game `id`, with the token and headers of `client`. */
export const openSocket = (client, id) => open(client, `/api/games/${id}/ws`);

/** Opens /api/ws in the same way. */
export const openTopicSocket = (client) => open(client, "/api/ws");

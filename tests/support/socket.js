// A game's WebSocket, through the `ws` package.
import { once } from "node:events";
import WebSocket from "ws";
import { assertSchema } from "./openapi.js";
import { Inbox, within } from "./wait.js";

class GameSocket {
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

  /** Waits for the server to close it, and returns the code. */
  closed() {
    return within(this.ended, "the socket to close");
  }

  close() {
    this.socket.close(1000);
    return this.closed();
  }
}

/** Opens the socket of game `id`, with the token and headers of `client`. */
export async function openSocket(client, id) {
  const headers = {
    ...(client.token && { authorization: `Bearer ${client.token}` }),
    ...client.headers,
  };
  const socket = new WebSocket(`${client.url.replace("http", "ws")}/api/games/${id}/ws`, {
    headers,
  });
  const opened = new GameSocket(socket);
  await within(once(socket, "open"), "the socket to open");
  return opened;
}

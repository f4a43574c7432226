/**
 * Keeps games, the lobby, the inbox and tournaments up to date over any network: by one shared
 * socket while that works, and by long polling while it does not. Every message holds a topic's
 * whole state, so catching up needs no protocol.
 */

import { backOffMs, sleep } from "../lib/time.js";
import { ApiError, isTransient, request } from "./http.js";
import { checkSession, currentPlayer, watchPlayer } from "./session.js";
import { ANSWER_WITHIN_MS, Socket } from "./socket.js";

/** Where each kind of topic is polled, under /api. An id follows, if the topic has one. */
const PATHS = {
  game: "/games",
  tournament: "/tournaments",
  review: "/reviews",
  lobby: "/lobby",
  inbox: "/me/inbox",
};

/** How long a poll may wait for news, and the longest pause after one that failed. */
const URGENT = { waitS: 2, pauseMs: 700 };
const CALM = { waitS: 25, pauseMs: 8000 };

/**
 * @typedef {object} Follower
 * @property {(state: any) => void} onState never called with an older version than before
 * @property {(online: boolean) => void} [onConnection] called when that changes
 * @property {(error: ApiError) => void} [onRefusal] the topic is tried again if the player changes
 * @property {(error: ApiError) => void} [onMoveRefused]
 * @property {boolean} [isGlance] with no socket it is read once and not polled, since a browser
 *   allows a site only six requests at a time
 * @property {() => boolean} [isUrgent] whether a cut must be noticed, and mended, within seconds
 */

class Topic {
  /** @type {Set<Follower>} */
  followers = new Set();
  /** @type {{version?: number, tag?: string} | null} */
  state = null;
  online = true;
  /** Whether the socket has brought this topic since it last failed. */
  bySocket = false;
  /** @type {AbortController | null} */
  #polling = null;

  /** @param {string} name */
  constructor(name) {
    const [kind, id] = /** @type {[keyof typeof PATHS, string?]} */ (name.split(":"));
    this.name = name;
    this.path = id ? `${PATHS[kind]}/${encodeURIComponent(id)}` : PATHS[kind];
  }

  get isUrgent() {
    return [...this.followers].some((follower) => follower.isUrgent?.());
  }

  /** @param {NonNullable<Topic["state"]>} state */
  receive(state) {
    if ((state.version ?? 0) < (this.state?.version ?? 0)) return;
    this.state = state;
    for (const follower of [...this.followers]) follower.onState(state);
  }

  /** @param {boolean} online */
  setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    for (const follower of [...this.followers]) follower.onConnection?.(online);
  }

  /** @param {ApiError} error */
  refuse(error) {
    this.stopPolling();
    this.state = null;
    for (const follower of [...this.followers]) follower.onRefusal?.(error);
  }

  stopPolling() {
    this.#polling?.abort();
    this.#polling = null;
  }

  /** Polls until the socket brings this topic again. */
  async poll() {
    this.bySocket = false;
    if (this.#polling) return;
    this.#polling = new AbortController();
    const { signal } = this.#polling;
    // The first request, and the first after a failure, is answered at once: it shows who is there.
    for (let failures = 0, waits = false; !signal.aborted; waits = failures === 0) {
      const error = await this.#fetch(signal, waits, failures);
      if (signal.aborted) return;
      if (error && !isTransient(error) && !error.waitMs) return this.refuse(error);
      if (!error && failures > 0) socket.hurry();
      this.setOnline(!error);
      if (!error && [...this.followers].every(({ isGlance }) => isGlance))
        return this.stopPolling();
      failures = error ? failures + 1 : 0;
      const { pauseMs } = this.isUrgent ? URGENT : CALM;
      if (error) await sleep(isTransient(error) ? backOffMs(failures, pauseMs) : error.waitMs);
    }
  }

  /**
   * @param {AbortSignal} signal
   * @param {boolean} waits for a change
   * @param {number} failures each makes it more patient, in case the network is only slow
   * @returns {Promise<ApiError | undefined>} why it failed, if it did
   */
  #fetch(signal, waits, failures) {
    const wait = waits ? (this.isUrgent ? URGENT : CALM).waitS : 0;
    const query = waits ? { after: this.state?.version ?? this.state?.tag, wait } : {};
    const timeoutMs = wait * 1000 + ANSWER_WITHIN_MS * (1 + (failures % 4));
    return request("GET", this.path, { query, signal, timeoutMs }).then(
      (state) => void (signal.aborted || this.receive(state)),
      (error) => error,
    );
  }
}

/** @type {Map<string, Topic>} */
const topics = new Map();
/** False while the server says that it cannot reach its database. */
let serverIsReady = true;
let socketHasFailed = false;

const socket = new Socket({
  isUrgent: () => [...topics.values()].some((topic) => topic.isUrgent),
  onOpen() {
    serverIsReady = true;
    if (document.hidden) sayHidden();
    topics.forEach(subscribe);
  },
  onMessage: hear,
  onSilent() {
    for (const topic of topics.values()) if (topic.bySocket) topic.setOnline(false);
    fallBack();
  },
  onLost(signedOut) {
    if (signedOut) checkSession();
    fallBack();
  },
});

/** @param {Topic} topic */
const subscribe = (topic) => socket.send({ type: "subscribe", topic: topic.name });

/** The player then counts as away, and is notified. Coming back makes a new socket. */
const sayHidden = () => socket.send({ type: "visibility", hidden: true });

function fallBack() {
  socketHasFailed = true;
  for (const topic of topics.values()) topic.poll();
}

/** @param {import("./socket.js").Message} message */
function hear(message) {
  const topic = topics.get(message.topic ?? "");
  if (message.type === "pong") hearPong(message.ready !== false);
  else if (topic && message.type === "error") hearError(topic, message);
  else if (topic) {
    socketHasFailed = false;
    topic.bySocket = true;
    topic.stopPolling();
    topic.receive(message[message.type]);
    topic.setOnline(serverIsReady);
  }
}

/** @param {boolean} ready */
function hearPong(ready) {
  serverIsReady = ready;
  for (const topic of topics.values()) {
    // A topic is back once it has a fresh state, which subscribing again brings.
    if (!ready) topic.setOnline(false);
    else if (topic.state && !(topic.online && topic.bySocket)) subscribe(topic);
  }
}

/**
 * @param {Topic} topic
 * @param {import("./socket.js").Message} message
 */
function hearError(topic, { code, params, request }) {
  const error = new ApiError(["unavailable", "internal"].includes(code) ? 503 : 400, code, params);
  if (request === "move") for (const follower of topic.followers) follower.onMoveRefused?.(error);
  else if (isTransient(error)) topic.setOnline(false);
  else topic.refuse(error);
}

function startAfresh() {
  if (topics.size === 0) return;
  for (const topic of topics.values()) topic.stopPolling();
  socket.connect();
}

/** A sleeping phone stops its timers and loses its sockets without a word. */
function catchUp() {
  startAfresh();
  fallBack();
}

addEventListener("online", catchUp);
addEventListener("offline", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
document.addEventListener("visibilitychange", () => (document.hidden ? sayHidden() : catchUp()));
// An open connection would keep the page out of the back/forward cache.
addEventListener("pagehide", () => {
  for (const topic of topics.values()) topic.stopPolling();
  socket.close();
});

let isFirstPlayer = true;
// An open socket still speaks for the cookie that it was opened with.
watchPlayer(() => {
  const inbox = topics.get("inbox");
  if (!isFirstPlayer) {
    if (inbox) inbox.state = null;
    startAfresh();
  }
  isFirstPlayer = false;
});

/**
 * Follows a topic until the function that this returns is called.
 * @param {string} name "game:ID", "lobby", "inbox", "tournament:ID" or "review:ID"
 * @param {Follower} follower
 */
export function follow(name, follower) {
  const topic = topics.get(name) ?? new Topic(name);
  topics.set(name, topic);
  topic.followers.add(follower);
  if (topic.state) follower.onState(topic.state);
  else if (!subscribe(topic)) socket.hurry();
  if (socketHasFailed) topic.poll();
  if (!topic.online) follower.onConnection?.(false);

  return () => {
    if (!topic.followers.delete(follower) || topic.followers.size > 0) return;
    topic.stopPolling();
    topics.delete(name);
    if (topics.size === 0) socket.close();
    else socket.send({ type: "unsubscribe", topic: name });
  };
}

/**
 * Sends a move by the socket, and tells whether it left. The game's topic brings the answer.
 * @param {string} game its id
 * @param {object} move the fields of POST /api/games/{id}/moves
 */
export function sendMove(game, move) {
  const player = currentPlayer()?.id ?? "none";
  return (
    topics.get(`game:${game}`)?.bySocket && socket.send({ type: "move", game, player, ...move })
  );
}

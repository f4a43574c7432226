/**
 * Shows the server's push messages, and opens their games. It caches nothing. The server fills it
 * in like a page and serves it at the root. It imports nothing, as older browsers' workers cannot.
 */

/** @type {Record<string, string>} */
// biome-ignore lint/complexity/noUselessStringRaw: what the server puts here has escapes
const sentences = JSON.parse(String.raw`{{words:push}}`);

/** The compiler knows only a window's globals. */
const worker = /** @type {any} */ (self);

/** @param {{kind: string, game: string, opponent: string}} message */
const notify = ({ kind, game, opponent }) =>
  worker.registration.showNotification(sentences[`push.title.${kind}`], {
    body: sentences[`push.body.${kind}`].split("{{opponent}}").join(opponent),
    icon: "/assets/icons/icon-192.png",
    tag: game,
    renotify: true,
    data: `/g/${game}`,
  });

/** @param {string} path */
async function show(path) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  return tab ? tab.focus() : worker.clients.openWindow(path);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (/** @type {any} */ event) =>
  event.waitUntil(notify(event.data.json())),
);
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

/** Having this browser notified by Web Push while the site is closed. */

import { request } from "./http.js";

/** Push needs HTTPS, and on an iPhone a site that was added to the home screen. */
export const canPush = () =>
  "PushManager" in window && "serviceWorker" in navigator && Notification.permission !== "denied";

/** The site's key, which is null if it sends nothing, and whether this browser is subscribed. */
export async function readPush() {
  /** @type {Replies["getPush"]} */
  const { key, endpoint } = await request("GET", "/me/push");
  const own = endpoint && (await subscriptionOf(await navigator.serviceWorker.getRegistration()));
  return { key, isOn: Boolean(own && own.endpoint === endpoint) };
}

/** @param {ServiceWorkerRegistration} [registration] */
const subscriptionOf = (registration) => registration?.pushManager.getSubscription();

/** @param {string} key */
async function subscribe(key) {
  await navigator.serviceWorker.register("/service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  // An old one may have ended at the push service, or be for another key.
  await (await subscriptionOf(registration))?.unsubscribe();
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/**
 * Returns false if the visitor does not allow it. Call it straight from a tap, or the browser will
 * not ask them.
 */
export async function startPush() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  const { key } = await readPush();
  if (!key) throw new Error("The site sends no notifications");
  const { endpoint, keys } = (await subscribe(key)).toJSON();
  await request("PUT", "/me/push", { body: { endpoint, ...keys } });
  return true;
}

export const stopPush = () => request("DELETE", "/me/push");

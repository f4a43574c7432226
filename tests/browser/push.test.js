// The offer of notifications, and the service worker. The browser's own subscribing is replaced,
// since it would call its maker's push service.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, startGame } from "../support/games.js";
import { pushServiceForFile } from "../support/push-service.js";
import { DAY_S } from "../support/stored.js";
import { until } from "../support/wait.js";
import { assertReadable } from "./overlap.js";
import { LAN_HOST, siteForFile } from "./support.js";

const service = await pushServiceForFile();
const { server, sit, visit } = await siteForFile(service.serverOptions, "chromium");

const OFFER = "Notify me when it is my turn";
const slowGame = (players) => startGame(server, { clock: { per_move: DAY_S } }, players);

/** Options for a visitor who allows notifications, and whose browser gives this subscription. */
const subscribing = (subscription) => ({
  permissions: ["notifications"],
  prepare: (page) =>
    page.addInitScript(({ endpoint, ...keys }) => {
      if (!window.PushManager) return;
      const asked = () => (localStorage.subscribed ? "granted" : "default");
      Object.defineProperty(Notification, "permission", { get: asked });
      const made = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe() {} };
      PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? made : null);
      PushManager.prototype.subscribe = async () => {
        if (!endpoint) throw new DOMException("No push service", "AbortError");
        localStorage.subscribed = "yes";
        return made;
      };
    }, subscription),
});

/**
 * Runs in the worker, and sets `shown` to a promise of its next notification. Polling for that would
 * be a race: asked for its notifications, Chromium forgets one that is not yet on the screen.
 */
function watchNotifications() {
  const { registration } = self;
  const show = registration.showNotification.bind(registration);
  self.shown = new Promise((resolve) => {
    registration.showNotification = (...args) => show(...args).then(resolve);
  }).then(async () => {
    const [{ title, body, data }] = await registration.getNotifications();
    return [title, body, data];
  });
}

test("a slow game offers notifications, the worker shows one, and Settings turns them off", async () => {
  const table = await slowGame({ x: await server.api.newPlayer({ name: "<b>$& Ada" }) });
  const { subscription, messages } = service.browser();
  const o = await sit(table, "o", subscribing(subscription));
  const stored = "SELECT endpoint FROM push_subscriptions WHERE player_id = $1";
  const endpoint = async () => (await server.sql(stored, [table.o.player.id]))[0]?.endpoint;
  const devTools = await o.context.newCDPSession(o.page);
  await devTools.send("ServiceWorker.enable");
  const registered = new Promise((resolve) => {
    devTools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [one] }) => one && resolve(one),
    );
  });
  await o.field(OFFER).check();
  await until(endpoint, "the subscription");
  await assertReadable(o, "a game with the offer");
  const worker = await until(() => o.context.serviceWorkers()[0], "the worker");
  await worker.evaluate(watchNotifications);

  await o.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await table.play("b2");
  const data = JSON.stringify((await messages.next()).text);
  const { registrationId } = await registered;
  await devTools.send("ServiceWorker.deliverPushMessage", {
    origin: server.url,
    registrationId,
    data,
  });
  assert.deepEqual(await worker.evaluate(() => self.shown), [
    "Your turn",
    "<b>$& Ada is waiting for your move.",
    `/g/${table.id}`,
  ]);

  await o.open("/help");
  await o.press("Settings");
  await o.has("dialog .notify:not([hidden]) :checked");
  await o.assertAccessible("the settings");
  await o.field(OFFER).uncheck();
  await until(async () => !(await endpoint()), "the subscription to end");
});

test("a browser that cannot subscribe says so, and the switch goes back", async () => {
  const x = await sit(await slowGame(), "x", subscribing({}));
  await x.field(OFFER).click();
  await x.sees(".notify", "This browser could not turn notifications on");
  assert.equal(await x.field(OFFER).isChecked(), false);
});

test("nothing is offered over plain HTTP, where it cannot work", async () => {
  const origin = server.url.replace("127.0.0.1", LAN_HOST);
  const table = await openGame(server, { clock: { per_move: DAY_S } });
  const o = await visit(`/g/${table.id}`, { origin });
  await o.press("Join");
  await table.until(({ status }) => status === "playing");
  await table.play("b2");
  await o.has(".moves li");
  assert.equal(await o.count(".notify:not([hidden])"), 0);
});

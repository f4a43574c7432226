// Reading /metrics, which also tells a test when the server has taken in a request or let it go.
import assert from "node:assert/strict";
import { METRICS_TOKEN } from "./server.js";
import { until } from "./wait.js";

export const scrape = (server) =>
  server.api.with({ authorization: `Bearer ${METRICS_TOKEN}` }).get("/metrics");

/** The value of one series, such as `noughts_websockets`. */
export async function metric(server, series) {
  const line = (await scrape(server)).split("\n").find((text) => text.startsWith(`${series} `));
  assert.ok(line, `/metrics has no ${series}`);
  return Number(line.slice(series.length));
}

export const untilMetric = (server, series, value) =>
  until(async () => (await metric(server, series)) === value, `${series} to be ${value}`);

/** Waits until exactly `count` long polls are waiting. */
export const untilPolling = (server, count) => untilMetric(server, "noughts_long_polls", count);

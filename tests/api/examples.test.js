// The examples of /reference are what the API really answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { description, operations } from "../support/openapi.js";
import { takeTour } from "../support/tour.js";

const REDO = "Mend tests/support/tour-steps.js, and run node tests/support/tour.js.";

/** Ids, times, secrets, pairings and the engine's effort differ from run to run. */
const VARYING =
  /^(\w*id|url|tag|code|key|next|version|game|x|o|text|date|nodes|at|\w+_at|\w+_ms|ms)$/;

/** The next puzzle is drawn at random, so only its mode and its fields are compared. */
const outline = ({ mode, ...others }) => ({
  mode,
  ...Object.fromEntries(Object.keys(others).map((name) => [name, "given"])),
});

/** Fails unless `real` holds all of `shown`. Fields may have been added since. */
function assertHolds(real, shown, path) {
  if (shown === null || typeof shown !== "object") {
    const varies = VARYING.test(path.split(".").at(-1)) || path.includes(".standings.");
    assert.equal(
      varies ? typeof real : real,
      varies ? typeof shown : shown,
      `${path} differs. ${REDO}`,
    );
  } else {
    for (const [name, value] of Object.entries(shown))
      assertHolds(real?.[name], value, `${path}.${name}`);
  }
}

/** Of a text, only the start is compared, as ids and dates follow. */
const readable = (reply) =>
  reply.startsWith("{") ? JSON.parse(reply) : reply.split("\n")[0].slice(0, 20);

test("every route has an example, whose request gets the reply that is shown", async () => {
  const real = await takeTour();
  for (const { operationId } of operations) {
    const shown = description["x-examples"][operationId];
    assert.ok(shown && real.has(operationId), `${operationId} has no example. ${REDO}`);
    assert.equal(real.get(operationId).request, shown.request, REDO);
    const replies = [real.get(operationId).reply, shown.reply].map(readable);
    assertHolds(...(operationId === "getNextPuzzle" ? replies.map(outline) : replies), operationId);
  }
});

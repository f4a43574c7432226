// The client uses nothing that Safari 15.4, Chrome 99 or Firefox 98 lacks.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { clientFiles, WWW } from "../support/client-files.js";
import { lackingInCss, lackingInHtml, lackingInScripts } from "../support/floor.js";
import { temporaryFolder } from "../support/system.js";

/** What the client may use all the same, and what a browser without it does. */
const EXCUSED = {
  "api.Document.exitFullscreen": "the Full screen button is hidden",
  "api.Document.fullscreenElement": "the Full screen button is hidden",
  "api.Document.fullscreenEnabled": "the Full screen button is hidden",
  "api.Element.requestFullscreen": "the Full screen button is hidden",
  "api.Navigator.setAppBadge": "it is asked for first, and the title has the count too",
  "api.Navigator.share": "the Share button is hidden",
  "api.Notification": "no notifications are offered",
  "api.PushManager": "no notifications are offered",
  "api.PushSubscription": "no notifications are offered",
  "api.ServiceWorkerRegistration.pushManager": "no notifications are offered",
  "api.UserActivation": "navigator.userActivation is asked for first",
  "css.at-rules.media.forced-colors": "it has no such mode",
  "css.properties.-webkit-tap-highlight-color": "a tap flashes, or there are no taps",
  "css.properties.align-content.start": "only a flex box lacks it, and this is for grids",
  "css.properties.cursor": "it has no pointer",
  "css.properties.font-family.ui-monospace": "the next font is used",
  "css.properties.hyphens": "a word too long for its place breaks without a hyphen",
  "css.properties.overscroll-behavior": "the page scrolls behind a dialog",
  "css.properties.resize": "a text area keeps its size",
  "css.properties.rx": "a highlight is less round",
  "css.properties.scrollbar-width": "a scroll bar has its usual width",
  "css.properties.text-size-adjust": "it does not enlarge text by itself",
  "css.properties.text-wrap": "a heading's lines are less even",
  "css.selectors.-moz-progress-bar": "it has its own name for that part",
  "css.selectors.-webkit-progress-bar": "it has its own name for that part",
  "css.selectors.-webkit-progress-value": "it has its own name for that part",
  "html.elements.dialog.closedby": "a tap outside leaves the dialog open",
  "html.elements.link.rel": "it ignores a link that it has no use for",
  "html.elements.meta.name": "it ignores a tag that it has no use for",
  "html.global_attributes.autocapitalize": "it has no keyboard on the screen",
};

const featuresOf = (found) => found.map(({ feature }) => feature);

function assertAllExcused(found) {
  const faults = found
    .filter(({ feature }) => !Object.keys(EXCUSED).some((it) => `${feature}.`.startsWith(`${it}.`)))
    .map(({ path, line, feature }) => `${relative(WWW, path)}:${line} ${feature}`);
  assert.deepEqual(faults, []);
}

const lackingIn = (ending, find) =>
  clientFiles(ending).flatMap(({ path, text }) => find(text).map((it) => ({ path, ...it })));

test("the styles use nothing newer, except inside @supports", () => {
  const sample = `@media (width < 9em) { a:has(b) { color: light-dark(red, blue); user-select: none;
    & b { width: 1cqw } } } @supports (width: 1svh) { a { width: 1svh } }`;
  assert.deepEqual(
    new Set(featuresOf(lackingInCss(sample))),
    new Set([
      "css.at-rules.media.range_syntax",
      "css.selectors.has",
      "css.types.color.light-dark",
      "css.properties.user-select",
      "css.selectors.nesting",
      "css.types.length.container_query_length_units",
    ]),
  );
  assertAllExcused(lackingIn(".css", lackingInCss));
});

test("the markup uses nothing newer", () => {
  assert.deepEqual(featuresOf(lackingInHtml('<search><p popover title="inert">')), [
    "html.elements.search",
    "html.global_attributes.popover",
  ]);
  assertAllExcused(lackingIn(".html", lackingInHtml));
});

test("the scripts use nothing newer, except after asking with ?.", () => {
  const sample = join(temporaryFolder(), "sample.js");
  writeFileSync(
    sample,
    `AbortSignal.any([]); [1].toSorted(); document.body.inert = true; /(?<=a)b/;
    requestIdleCallback(); navigator.userActivation?.toString(); ({ with() {} }).with();`,
  );
  const paths = [...clientFiles(".js"), ...clientFiles(".d.ts")].map(({ path }) => path);
  const found = lackingInScripts([sample, ...paths]);
  assert.deepEqual(featuresOf(found.filter(({ path }) => path === sample)), [
    "api.AbortSignal.any_static",
    "javascript.builtins.Array.toSorted",
    "api.HTMLElement.inert",
    "javascript.regular_expressions.lookbehind_assertion",
    "api.Window.requestIdleCallback",
  ]);
  assertAllExcused(found.filter(({ path }) => path !== sample));
});

/** /reference: the API's description, made readable. */

import { find } from "../lib/dom.js";
import { request } from "../net/http.js";
import { loadInto } from "../views/messages.js";
import { referenceOf } from "../views/reference.js";
import { startShell } from "../views/shell.js";

const region = find(document, "#reference");

startShell();
loadInto(region, async () => {
  region.replaceChildren(...referenceOf(await request("GET", "/openapi.json")));
  // The browser looked for the address's target before it was there.
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
});

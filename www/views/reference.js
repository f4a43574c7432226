/** The API's description as sections of a page. */

import { html } from "../lib/dom.js";
import { fieldsOf, limitsOf, nameIn, routesOf, tokenNeeded } from "../model/openapi.js";

/**
 * @import { Body, Description, Field, Route, Schema } from "../model/openapi.js"
 * @typedef {(Node | string)[]} Words
 */

/**
 * Text in which backticks mark code.
 * @returns {Words}
 */
const prose = (text = "") =>
  text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/**
 * @param {Words[]} parts
 * @param {string} between
 */
const joined = (parts, between) =>
  parts.flatMap((part, index) => (index ? [between, ...part] : part));

/**
 * @param {Schema} schema
 * @returns {Words}
 */
function typeOf(schema) {
  const { $ref, oneOf, allOf, items, type = [] } = schema;
  const values = "const" in schema ? [schema.const] : schema.enum;
  if ($ref) return [html("a", { href: `#${nameIn($ref)}` }, nameIn($ref))];
  if (values) return prose(values.map((value) => `\`${value}\``).join(" | "));
  if (oneOf) return joined(oneOf.map(typeOf), " or ");
  if (allOf) return joined(allOf.map(typeOf), " with the fields of ");
  if (items) return ["list of ", ...typeOf(items)];
  return [[type].flat().join(" or ")];
}

/**
 * @param {Words} term
 * @param {Words} meaning
 */
const entry = (term, meaning) =>
  html("div", {}, html("dt", {}, ...term), html("dd", {}, ...meaning));

/**
 * @param {HTMLElement[]} entries
 * @returns {HTMLElement[]}
 */
const list = (entries) => (entries.length ? [html("dl", {}, ...entries)] : []);

/**
 * The fields of an object, or of each form that it can take.
 * @param {Schema} schema
 * @returns {HTMLElement[]}
 */
const insideOf = (schema) =>
  [schema, ...(schema.oneOf ?? [])].flatMap((form) => list(fieldsOf(form).map(fieldEntry)));

/** @param {Field} field */
function fieldEntry({ name, schema, required, description }) {
  const notes = [limitsOf(schema), !required && "optional"].filter(Boolean);
  const type = html(
    "span",
    { class: "hint" },
    ...typeOf(schema),
    ...notes.map((note) => `, ${note}`),
  );
  return entry(
    [html("code", {}, name)],
    [type, html("p", {}, ...prose(description)), ...insideOf(schema)],
  );
}

/**
 * @param {Body} body
 * @returns {Words}
 */
function contentOf({ content = {}, description }) {
  const schema = content["application/json"]?.schema;
  const others = Object.keys(content).filter((type) => !type.endsWith("json"));
  const forms = [...(schema ? [typeOf(schema)] : []), ...others.map((type) => [type])];
  return [
    html("span", { class: "hint" }, ...joined(forms, " or ")),
    html("p", {}, ...prose(description)),
    ...(schema ? insideOf(schema) : []),
  ];
}

/**
 * @param {string} title
 * @param {Words} content
 */
const part = (title, content) => (content.length ? [html("h3", {}, title), ...content] : []);

/**
 * JSON with a line for each field, but with a list of plain values on one line.
 * @param {string} text
 */
const indented = (text) =>
  JSON.stringify(JSON.parse(text), null, 2).replace(/\[\n[^[\]{}]*\]/g, (list) =>
    list.replace(/,\n */g, ", ").replace(/\n */g, ""),
  );

/** @param {Route} route */
function exampleOf({ example }) {
  if (!example) return [];
  const { request, reply } = example;
  const shown = reply.startsWith("{") ? indented(reply) : reply || "(no content)";
  return [request, shown].map((text) => html("pre", { tabindex: 0 }, text));
}

/** @param {Route} route */
function routeItem(route) {
  const { method, path, parameters = [], requestBody, responses } = route;
  const replies = Object.entries(responses).map(([status, body]) =>
    entry([status], contentOf(body)),
  );
  return html(
    "details",
    { id: route.operationId },
    html(
      "summary",
      {},
      html("b", { class: method }, method),
      html("code", {}, path),
      html("span", {}, route.summary),
    ),
    html("p", {}, ...prose(route.description), ` ${tokenNeeded(route)}`),
    ...part("Example", exampleOf(route)),
    ...part("Parameters", list(parameters.map(fieldEntry))),
    ...part("Body", requestBody ? contentOf(requestBody) : []),
    ...part("Replies", list(replies)),
  );
}

/** @param {[string, Schema]} named */
const typeItem = ([name, schema]) =>
  html(
    "article",
    { id: name },
    html("h3", {}, name),
    html("span", { class: "hint" }, ...typeOf(schema)),
    html("p", {}, ...prose(schema.description)),
    ...insideOf(schema),
  );

/**
 * @param {string} title
 * @param {Words} content
 */
const section = (title, ...content) =>
  html("section", { id: title.toLowerCase() }, html("h2", {}, title), ...content);

/** @param {Description} api */
export function referenceOf(api) {
  const { schemas, responses, securitySchemes } = api.components;
  const tokens = Object.entries(securitySchemes).map(([name, { description }]) =>
    entry([name], prose(description)),
  );
  const basics = [api.info, responses.Refused, responses.Failed];
  const sections = [
    section(
      "Basics",
      ...basics.map(({ description }) => html("p", {}, ...prose(description))),
      ...part("Tokens", list(tokens)),
    ),
    ...api.tags.map(({ name, description }) =>
      section(name, html("p", {}, description), ...routesOf(api, name).map(routeItem)),
    ),
    section("Types", ...Object.entries(schemas).map(typeItem)),
  ];
  const links = sections.map(({ id, firstChild }) =>
    html("a", { href: `#${id}` }, firstChild?.textContent ?? ""),
  );
  return [html("nav", { class: "contents", "aria-label": "On this page" }, ...links), ...sections];
}

// Every sentence that a page shows is in the catalogue, and the catalogue has no other.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { clientFiles } from "../support/client-files.js";
import { description } from "../support/openapi.js";
import { catalogue, keysOf, namesIn, readMarkup, readScript } from "../support/sentences.js";
import { ROOT } from "../support/system.js";
import { PLURAL } from "../support/translations.js";

/** The API's reference is in English, as the API is. */
const isReference = ({ name }) => /(reference|openapi)\.(js|html)$/.test(name);

const pages = clientFiles(".html");
const scripts = new Map(clientFiles(".js").map((file) => [file.name, readScript(file)]));
const sources = [...scripts.values(), ...pages.map((file) => ({ ...file, ...readMarkup(file) }))];
const uses = sources.flatMap((source) => source.uses);

test("no sentence stands outside the catalogue", () => {
  const script = `say("Your turn"); say(\`\${n} left\`); find(page, "main p"); key === "Enter";`;
  assert.deepEqual(readScript({ name: "a.js", text: script }).prose, [
    'a.js:1 "Your turn"',
    'a.js:1 "* left"',
  ]);
  const markup = '<a title="Home" href="/help">{{t:help.html.title}}</a><b>X</b><p>Hello</p>';
  assert.deepEqual(readMarkup({ name: "a", text: markup }).prose, ['a "Home"', 'a "Hello"']);

  const inStyles = clientFiles(".css").flatMap(({ name, text }) =>
    [...text.matchAll(/content: "[^"]*\p{L}[^"]*"/gu)].map(([words]) => `${name} ${words}`),
  );
  const prose = sources.filter((it) => !isReference(it)).flatMap((source) => source.prose);
  assert.ok(prose.length + inStyles.length === 0, [...prose, ...inStyles].join("\n"));
});

test("every key that is used has a sentence", () => {
  const missing = uses.filter(({ pattern }) => keysOf(pattern).length === 0);
  assert.deepEqual(
    missing.map(({ where, pattern }) => `${where} ${pattern}`),
    [],
  );
});

test("every sentence is used", () => {
  const server = readdirSync(join(ROOT, "src/api/site"))
    .map((name) => readFileSync(join(ROOT, "src/api/site", name), "utf8"))
    .flatMap((text) => [
      ...text.matchAll(/"((?:guest_name|language|modes|preview|site)\.[\w.%]+)"/g),
    ])
    .map((match) => match[1].replace("%s", "*"));
  const manifest = clientFiles(".webmanifest").flatMap(({ text }) =>
    [...text.matchAll(/{{json:(.+?)}}/g)].map((match) => match[1]),
  );
  const used = new Set(
    [...server, ...manifest, ...uses.map(({ pattern }) => pattern)].flatMap(keysOf),
  );
  assert.deepEqual(
    [...catalogue.keys()].filter((key) => !used.has(key)),
    [],
  );
});

test("each use gives just the arguments that its sentence takes", () => {
  const faults = uses.flatMap(({ where, pattern, given, free = [] }) => {
    const taken = new Set(keysOf(pattern).flatMap(namesIn));
    if (!given || taken.size + given.length === 0) return [];
    const lacking = [...taken].filter((name) => ![...given, ...free].includes(name));
    // One call may choose among sentences, of which only some take an argument.
    const siblings = uses.filter(
      (use) => use.given && use.where === where && `${use.given}` === `${given}`,
    );
    const wanted = siblings.flatMap((use) => keysOf(use.pattern)).flatMap(namesIn);
    const spare = given.filter((name) => !wanted.includes(name));
    return [...lacking, ...spare].map((name) => `${where} ${pattern}: ${name}`);
  });
  assert.deepEqual(faults, []);
});

test("a sentence that counts has both plural forms, and no other key ends like one", () => {
  const hasForm = (key, form) => catalogue.has(key.replace(PLURAL, `_${form}`));
  const faults = [...catalogue].filter(([key, text]) =>
    PLURAL.test(key)
      ? !hasForm(key, "one") || !hasForm(key, "other")
      : /{{count[^}]*}} [a-z]{4}/.test(text),
  );
  assert.deepEqual(faults, []);
});

test("each page sends its scripts the sections that they use", () => {
  const whole = (text) =>
    text.replace(/<!--#include (.*?)-->/g, (_, part) =>
      whole(pages.find(({ name }) => name === part).text),
    );
  const faults = pages
    .filter(({ name }) => !/^(parts|dialogs)\//.test(name))
    .flatMap((page) => {
      const text = whole(page.text);
      const loaded = new Set([...text.matchAll(/src="\/assets\/(.*?\.js)"/g)].map((it) => it[1]));
      for (const name of loaded) for (const other of scripts.get(name).imports) loaded.add(other);
      const dialogs = [...loaded].flatMap((name) => scripts.get(name).dialogs);
      const markup = text + dialogs.map((it) => whole(`<!--#include ${it}-->`)).join("");
      const sent = [...markup.matchAll(/{{words:(.*?)}}/g)].flatMap((it) => it[1].split(" "));
      const isSent = (key) =>
        !key.includes(".html.") && sent.some((it) => key.startsWith(`${it}.`));
      return [...loaded]
        .flatMap((name) => scripts.get(name).uses)
        .filter(({ pattern }) => !keysOf(pattern).some(isSent))
        .map(({ where, pattern }) => `${page.name} lacks ${pattern} for ${where}`);
    });
  assert.deepEqual(faults, []);
});

test("every refusal that a page can meet has a sentence of its own", () => {
  const codes = description.components.schemas.Code.enum;
  assert.deepEqual(
    codes.filter((code) => !catalogue.has(`errors.${code}`)),
    ["method_not_allowed"],
  );
});

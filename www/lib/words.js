/**
 * The sentences of the catalogue, www/locales/. The server writes the sections that a page needs
 * into the page itself, so they are here before any script runs.
 */

/** @type {Record<string, string>} */
const sentences = {};

/** @param {Document} markup the page, or a part that was fetched for it later */
export function readWords(markup) {
  for (const { textContent } of markup.querySelectorAll("script.words"))
    Object.assign(sentences, JSON.parse(textContent ?? ""));
}
readWords(document);

/** The page's language, for `Intl`. */
export const language = document.documentElement.lang;

const plurals = new Intl.PluralRules(language);

/** @type {Record<string, Intl.NumberFormat | Intl.ListFormat>} */
const FORMATS = { number: new Intl.NumberFormat(language), list: new Intl.ListFormat(language) };

/** The language's comma. `Intl` would end a whole list with "and" in German and Spanish. */
export const comma = new Intl.ListFormat(language).formatToParts(["a", "b", "c"])[1].value;

/**
 * Leaves out what is empty. Chinese and Japanese put no space after their own stops.
 * @param {unknown[]} list
 */
export const joinSentences = (list) =>
  list
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** @typedef {Record<string, any>} Args `count` also chooses among a sentence's plural forms */

/** @param {string} key */
export const hasSentence = (key) => key in sentences || `${key}_other` in sentences;

/**
 * @param {string} key
 * @param {Args} args
 */
function sentenceFor(key, { count }) {
  const found =
    sentences[key] ?? sentences[`${key}_${plurals.select(count)}`] ?? sentences[`${key}_other`];
  if (found === undefined) reportError(new Error(`No sentence ${key}`));
  return found ?? key;
}

/**
 * Splits a text at each {{name}} or {{name, format}}, and puts the arguments there.
 * @param {string} text
 * @param {Args} args
 */
const withArgs = (text, args) =>
  text.split(/{{(.+?)}}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name, format] = part.split(", ");
    if (!(name in args)) reportError(new Error(`No argument ${name}`));
    return format ? FORMATS[format].format(args[name]) : args[name];
  });

/**
 * A sentence as plain text.
 * @param {string} key
 * @param {Args} args
 */
export const t = (key, args = {}) => withArgs(sentenceFor(key, args), args).join("");

/**
 * A sentence with elements in it, for `append` or `replaceChildren`. An argument may be a node, and
 * the words of `<name>…</name>` go inside the element `args.name`. Text stays text.
 * @param {string} key
 * @param {Args} args
 * @returns {(Node | string)[]}
 */
export const rich = (key, args = {}) =>
  sentenceFor(key, args)
    .split(/<(\w+>.*?)<\/\w+>/)
    .flatMap((part, index) => {
      if (index % 2 === 0) return withArgs(part, args);
      const [name, inside] = part.split(/>(.*)/);
      args[name].replaceChildren(...withArgs(inside, args));
      return args[name];
    });

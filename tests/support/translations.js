// The catalogues of www/locales/, what can be wrong with one, and a language made up for tests.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { clientFiles, WWW } from "./client-files.js";
import { temporaryFolder } from "./system.js";

const flatten = (node, prefix) =>
  Object.entries(node).flatMap(([name, child]) =>
    typeof child === "object" && child
      ? flatten(child, `${prefix}${name}.`)
      : [[prefix + name, child]],
  );

/** Each language's tag, and the text of its file. */
export const languageFiles = new Map(
  clientFiles(".json")
    .filter(({ name }) => name.startsWith("locales/"))
    .map(({ name, text }) => [basename(name, ".json"), text]),
);

/** A language's sentences by their keys. */
export const sentencesOf = (tag) => new Map(flatten(JSON.parse(languageFiles.get(tag)), ""));

export const english = sentencesOf("en");

const LONGEST_NAME = 24;
const FEWEST_NAME_WORDS = 16;

export const PLURAL = /_(zero|one|two|few|many|other)$/;

/** The keys that a language needs, each with the English sentence that it translates. */
function originalsFor(tag) {
  const forms = new Intl.PluralRules(tag).resolvedOptions().pluralCategories;
  const originals = new Map();
  for (const [key, text] of english) {
    if (!PLURAL.test(key)) originals.set(key, text);
    else if (key.endsWith("_other"))
      for (const form of forms) originals.set(key.replace(PLURAL, `_${form}`), text);
  }
  return originals;
}

/** What a translation must keep: arguments, tags, and the name that an operator may replace. */
const marksIn = (text) => new Set(text.match(/{{.*?}}|<\/?\w+>|Noughts/g));

function markFaults(key, text, original) {
  const [has, wanted] = [marksIn(text), marksIn(original)];
  // "The first stone" needs no number.
  const maySkipCount = PLURAL.test(key) && !key.endsWith("_other");
  const isNeeded = (mark) => !(maySkipCount && mark.startsWith("{{count"));
  const bare = text.replace(/{{\w+(, \w+)?}}/g, "").replace(/<(\w+)>[^<]*<\/\1>/g, "");
  return [
    ...[...wanted].filter((it) => !has.has(it) && isNeeded(it)).map((it) => `lacks ${it}`),
    ...[...has].filter((it) => !wanted.has(it)).map((it) => `has no use for ${it}`),
    ...(/[{}]|<\/?\w+>/.test(bare) ? ["has a stray brace or tag"] : []),
  ].map((fault) => `${key} ${fault}`);
}

function settingFaults(tag, sentences) {
  const faults = [];
  if (Intl.getCanonicalLocales(tag)[0] !== tag) faults.push(`${tag} is not a tag as BCP 47 has it`);
  if (!/^(ltr|rtl)$/.test(sentences.get("language.direction")))
    faults.push("language.direction is neither ltr nor rtl");
  if (!/^[a-z]+(-\w+)*(, [a-z]+(-\w+)*)*$/.test(sentences.get("language.tags")))
    faults.push("language.tags is not a list of tags");
  return faults;
}

/** The longest words must leave room for a number of four digits. */
function guestNameFaults(sentences) {
  const length = (text) => [...new Intl.Segmenter().segment(text)].length;
  const faults = [];
  let longest = `${sentences.get("guest_name.pattern")}`.replace("{{number}}", "9999");
  for (const kind of ["adjective", "animal"]) {
    const key = `guest_name.${kind}s`;
    const words = `${sentences.get(key)}`.split(", ");
    if (new Set(words).size < Math.max(words.length, FEWEST_NAME_WORDS))
      faults.push(`${key} needs ${FEWEST_NAME_WORDS} words or more, all different`);
    for (const word of words.filter((it) => !/^[\p{L}\p{M}]+([ -][\p{L}\p{M}]+)*$/u.test(it)))
      faults.push(`${key} has "${word}", which is not a word`);
    longest = longest.replace(`{{${kind}}}`, words.sort((a, b) => length(b) - length(a))[0]);
  }
  if (length(longest) > LONGEST_NAME || longest.includes("/"))
    faults.push(`guest_name can make "${longest}", which is not a valid name`);
  return faults;
}

/** Describes each way in which a language's sentences fail to match the English ones. */
export function faultsOf(tag, sentences) {
  const originals = originalsFor(tag);
  const isWritten = (key) => typeof sentences.get(key) === "string" && sentences.get(key).trim();
  return [
    ...[...originals].flatMap(([key, original]) =>
      isWritten(key) ? markFaults(key, sentences.get(key), original) : `${key} is missing`,
    ),
    ...[...sentences.keys()].filter((key) => !originals.has(key)).map((key) => `${key} is unused`),
    ...settingFaults(tag, sentences),
    ...guestNameFaults(sentences),
  ];
}

/** Hebrew's plurals, dates and direction, with a region that is kept for private use. */
export const PSEUDO = "he-XB";

const LETTERS = "אבגדהחטכלמסעפצקשת";
const GROWTH = 1.35;
/** Translations of a short label grow the most. */
const SHORT_TEXT = 12;

const disguise = (word, length) =>
  Array.from({ length }, (_, i) => LETTERS[word.charCodeAt(i % word.length) % LETTERS.length]).join(
    "",
  );

function lengthen(text) {
  const extra = text.length <= SHORT_TEXT ? 1 : 0;
  const kept = /\{\{.*?\}\}|<(?:code|kbd)>.*?<\/\w+>|<\/?\w+>|Noughts|\b[XO]\b/;
  return text.replace(new RegExp(`${kept.source}|(\\p{L}+)`, "gu"), (mark, word) =>
    word ? disguise(word, Math.ceil(word.length * GROWTH) + extra) : mark,
  );
}

/** The sentences of a language that is longer than English, and has none of its letters. */
export function pseudoSentences() {
  const words = [...LETTERS].map((letter) => letter.repeat(6)).join(", ");
  return new Map([
    ...[...originalsFor(PSEUDO)].map(([key, original]) => [key, lengthen(original)]),
    ["language.direction", "rtl"],
    ["language.tags", PSEUDO],
    ["guest_name.adjectives", words],
    ["guest_name.animals", words],
  ]);
}

function nest(sentences) {
  const tree = {};
  for (const [key, text] of sentences) {
    const names = key.split(".");
    const last = names.pop();
    let node = tree;
    for (const name of names) {
      node[name] ??= {};
      node = node[name];
    }
    node[last] = text;
  }
  return tree;
}

/** A copy of www/, for NOUGHTS_WWW, with English and just these languages: `{tag: sentences}`. */
export function clientWith(languages) {
  const folder = join(temporaryFolder(), "www");
  cpSync(WWW, folder, { recursive: true, filter: (path) => path !== join(WWW, "locales") });
  mkdirSync(join(folder, "locales"));
  for (const [tag, sentences] of Object.entries({ en: english, ...languages }))
    writeFileSync(join(folder, "locales", `${tag}.json`), JSON.stringify(nest(sentences)));
  return folder;
}

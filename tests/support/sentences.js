// The catalogue, and the places where the client uses it or fails to.
import { posix } from "node:path";
import ts from "typescript";
import { clientFiles } from "./client-files.js";
import { english as catalogue } from "./translations.js";

export { catalogue };

const sections = new Set([...catalogue.keys()].map((key) => key.split(".")[0]));

/** The keys that a pattern stands for. It has * for a part that is worked out at run time. */
export function keysOf(pattern) {
  const wanted = new RegExp(
    `^${pattern.replaceAll(".", "\\.").replaceAll("*", ".+")}(_one|_other)?$`,
  );
  return [...catalogue.keys()].filter((key) => wanted.test(key));
}

/** The names of a sentence's arguments and elements. */
export function namesIn(key) {
  const names = [...catalogue.get(key).matchAll(/{{(\w+)|<(\w+)>/g)].map((it) => it[1] ?? it[2]);
  return /_(one|other)$/.test(key) ? [...names, "count"] : names;
}

/** A string's text, with * for each ${…}, or undefined for any other node. */
function textOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map((it) => it.literal)]
      .map((it) => it.text)
      .join("*");
}

/** The expression that a value ends up as, looking through choices between values. */
function outermost(node) {
  const { parent } = node;
  const isChoice =
    ts.isParenthesizedExpression(parent) ||
    (ts.isConditionalExpression(parent) && parent.condition !== node) ||
    (ts.isBinaryExpression(parent) && /^(\?\?|\|\||&&)$/.test(parent.operatorToken.getText()));
  return isChoice ? outermost(parent) : node;
}

/** The names that a call gives, or undefined if they cannot be told from the source. */
function namesGiven({ arguments: [, args] }) {
  if (!args) return [];
  if (ts.isObjectLiteralExpression(args) && args.properties.every((it) => it.name))
    return args.properties.map((it) => it.name.text);
}

const CODE_CALLS =
  /(^|\.)(find\w*|querySelector\w*|closest|matches|matchMedia|Error|includes|startsWith|split)$|headers\.\w+$/;
const CODE_PLACES =
  /^(class|className|rel|moves|d|rootMargin|transform)$|\.className$|^[A-Z_]*(SELECTOR|GUARDED)$/;

/** Whether a string is where only the browser reads it: a selector, a class, a key's name. */
function isCode(node) {
  const value = outermost(node);
  const { parent } = value;
  // The key of a [key, make] pair, as reconcile takes them.
  if (ts.isArrayLiteralExpression(parent) && ts.isArrowFunction(parent.elements.at(-1)))
    return true;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent))
    return CODE_CALLS.test(parent.expression.getText());
  if (ts.isBinaryExpression(parent))
    return /[=!]==/.test(parent.operatorToken.getText()) || CODE_PLACES.test(parent.left.getText());
  return (
    ts.isCaseClause(parent) ||
    parent.name === value ||
    ts.isComputedPropertyName(parent) ||
    CODE_PLACES.test(parent.name?.getText() ?? "")
  );
}

const classes = new Set(
  clientFiles(".css").flatMap(({ text }) =>
    [...text.matchAll(/\.([a-z][\w-]*)/g)].map((it) => it[1]),
  ),
);
/** Such as "panel *". One that starts with an argument, such as "* left", is more likely prose. */
const isClassList = (text) =>
  !text.startsWith("*") && text.split(" ").every((word) => word === "*" || classes.has(word));

const looksLikeProse = (text) =>
  !isClassList(text) &&
  /(^|[\s(])[A-Z][a-z]+\b(?!-)|(^|\s)[a-z*]+ [a-z]{2,}|^[a-z]{2,} \*/.test(text);

/** A script's `imports`, the `dialogs` that it loads, its `uses` of the catalogue, and its `prose`. */
export function readScript({ name, text }) {
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const found = { name, imports: [], dialogs: [], uses: [], prose: [] };
  const read = (node, words) => {
    const where = `${name}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
    const { parent } = outermost(node);
    const called = ts.isCallExpression(parent) ? parent.expression.getText() : "";
    const isSaid = /^(t|rich)$/.test(called);
    if (/^\.\.?\/.*\.js$/.test(words)) found.imports.push(posix.join(posix.dirname(name), words));
    else if (called === "loadDialog") found.dialogs.push(`dialogs/${words}.html`);
    else if (isSaid) found.uses.push({ where, pattern: words, given: namesGiven(parent) });
    else if (sections.has(/^(\w+)\.[\w.*-]+$/.exec(words)?.[1]) && !isCode(node))
      found.uses.push({ where, pattern: words });
    else if (looksLikeProse(words) && !isCode(node)) found.prose.push(`${where} "${words}"`);
  };
  const visit = (node) => {
    if (textOf(node) !== undefined) read(node, textOf(node));
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}

/** A page's `uses` of the catalogue, and the `prose` that it holds itself. */
export function readMarkup({ name, text }) {
  const uses = [...text.matchAll(/{{t:([\w.-]+)(.*?)}}/gs)].map(([, pattern, elements]) => ({
    where: name,
    pattern,
    given: [...elements.matchAll(/ (\w+)=</g)].map((it) => it[1]),
    free: ["code", "em", "kbd", "strong"],
  }));
  const rest = text.replace(/{{.*?}}|<!--.*?-->/gs, "");
  const texts = rest.matchAll(
    />([^<]+)|\s(?:alt|aria-label|label|placeholder|title|data-empty)="([^"]*)"|(?:description|:title)" content="([^"]*)"/g,
  );
  const prose = [...texts]
    .map((match) => (match[1] ?? match[2] ?? match[3]).trim())
    .filter((words) => /\p{L}{2}/u.test(words))
    .map((words) => `${name} "${words}"`);
  return { uses, prose };
}

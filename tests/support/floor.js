// Finds what the client uses that the oldest browsers we serve lack, by MDN's compatibility data.
// Each function returns the names that the data gives those features, with their lines.
import { createRequire } from "node:module";
import * as css from "css-tree";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Safari 15.4, and what was current when it came out in March 2022. */
export const FLOOR = { safari: 15.4, safari_ios: 15.4, chrome: 99, firefox: 98 };

const compatOf = (feature) =>
  feature.split(".").reduce((node, key) => node?.[key], data)?.__compat?.support;

const versionOf = (text) => Number.parseFloat(String(text).replace("≤", ""));

/** `prefixes` are those under which the same rule also gives this property. */
function isLacking(feature, prefixes = []) {
  const support = compatOf(feature);
  const hasIt = ([browser, floor]) =>
    [support[browser]].flat().some((statement) => {
      const { version_added, version_removed, flags, prefix, alternative_name } = statement;
      const isPlain = !flags && !alternative_name && (!prefix || prefixes.includes(prefix));
      return isPlain && versionOf(version_added) <= floor && !(versionOf(version_removed) <= floor);
    });
  return Boolean(support) && !Object.entries(FLOOR).every(hasIt);
}

const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];

function cssFeaturesOf(node, { declaration, rule, atrule }) {
  switch (node.type) {
    case "Atrule":
      return [`at-rules.${node.name}`, rule ? "selectors.nesting" : ""];
    case "Rule":
      return rule ? ["selectors.nesting"] : [];
    case "NestingSelector":
      return ["selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`selectors.${node.name}`];
    case "Feature":
      return [`at-rules.media.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["at-rules.media.range_syntax"];
    case "Declaration":
      // Without one of these, an animation only does less.
      return atrule?.name === "keyframes" ? [] : [`properties.${node.property}`];
    case "Identifier":
      return declaration ? [`properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      return ["", "color.", "image.", "gradient."].map((kind) => `types.${kind}${node.name}`);
    case "Dimension":
      return [`types.length.${UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit}`];
    default:
      return [];
  }
}

/** What stands inside `@supports` is left alone. */
export function lackingInCss(text) {
  const found = [];
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    const siblings = this.block?.children.toArray() ?? [];
    const property = node.property ?? this.declaration?.property;
    const prefixes = siblings.some((it) => it.property === `-webkit-${property}`)
      ? ["-webkit-"]
      : [];
    for (const feature of cssFeaturesOf(node, this).map((name) => `css.${name}`)) {
      if (isLacking(feature, prefixes)) found.push({ feature, line: node.loc.start.line });
    }
  });
  return found;
}

export function lackingInHtml(text) {
  return [...text.matchAll(/<([a-z][\w-]*)((?:"[^"]*"|[^">])*)>/g)].flatMap((tag) => {
    const element = `html.elements.${tag[1]}`;
    const attributes = [...tag[2].matchAll(/([\w-]+)(?:="([^"]*)")?/g)].flatMap(
      ([, name, value]) => [
        `${element}.${name}`,
        `${element}.${name}_${value}`,
        `${element}.${name}.${value}`,
        `html.global_attributes.${name}`,
      ],
    );
    const line = text.slice(0, tag.index).split("\n").length;
    return [element, ...attributes]
      .filter((it) => isLacking(it))
      .map((feature) => ({ feature, line }));
  });
}

/** The names of a type and of all that it extends, nearest first, as the data spells them. */
function ownersOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(ownersOf);
  const name = type.getSymbol()?.name.replace(/^Readonly|Constructor$/g, "");
  const bases = (type.target ?? type).getBaseTypes?.() ?? [];
  return [name, ...bases.flatMap(ownersOf)];
}

function memberFeatures(checker, receiver, member) {
  const type = checker.getApparentType(checker.getTypeAtLocation(receiver).getNonNullableType());
  const owners = [receiver.getText(), ...ownersOf(type)].map((name) =>
    /Iterator(Object)?$/.test(name) ? "Iterator" : name,
  );
  return owners.flatMap((owner) => [
    `api.${owner}.${member}`,
    `api.${owner}.${member}_static`,
    `javascript.builtins.${owner}.${member}`,
  ]);
}

function scriptFeaturesOf(node, checker, isBuiltIn) {
  if (ts.isPropertyAccessExpression(node)) {
    // `a.b?.c` and `a.b?.()` ask first whether it is there.
    const isAskedFor = node.parent.questionDotToken && node.parent.expression === node;
    return isAskedFor ? [] : memberFeatures(checker, node.expression, node.name.text);
  }
  if (ts.isIdentifier(node) && node.parent.name !== node && isBuiltIn(node))
    return ["api", "api.Window", "javascript.builtins"].map((owner) => `${owner}.${node.text}`);
  if (ts.isRegularExpressionLiteral(node)) {
    return [
      /\(\?<[=!]/.test(node.text) && "javascript.regular_expressions.lookbehind_assertion",
      /\/\w*v\w*$/.test(node.text) && "javascript.builtins.RegExp.unicodeSets",
    ].filter(Boolean);
  }
  if (ts.isClassStaticBlockDeclaration(node))
    return ["javascript.classes.static.initialization_blocks"];
  if (ts.isImportAttributes(node)) return ["javascript.statements.import.import_attributes"];
  return [];
}

/** The compiler knows each value's type, and so tells `Array.with` from any other `with`. */
export function lackingInScripts(paths) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    types: [],
  });
  const checker = program.getTypeChecker();
  const isBuiltIn = (node) =>
    checker
      .getSymbolAtLocation(node)
      ?.declarations?.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()));

  const found = [];
  for (const path of paths.filter((it) => it.endsWith(".js"))) {
    const file = program.getSourceFile(path);
    const visit = (node) => {
      const feature = scriptFeaturesOf(node, checker, isBuiltIn).find(compatOf);
      if (feature && isLacking(feature)) {
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        found.push({ path, feature, line });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return found;
}

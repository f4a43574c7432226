// Checks real replies against the OpenAPI description.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { ROOT } from "./system.js";

export const description = JSON.parse(
  execFileSync("python3", [join(ROOT, "src/api/openapi/tools/merge.py")], { maxBuffer: Infinity }),
);

/** Every operation, with its `method` and `path`. */
export const operations = Object.entries(description.paths).flatMap(([path, item]) =>
  Object.entries(item).map(([method, operation]) => ({
    ...operation,
    method: method.toUpperCase(),
    path,
    pattern: new RegExp(`^${path.replaceAll(".", "\\.").replace(/{\w+}/g, "[^/]+")}$`),
  })),
);

const lookUp = (ref) =>
  ref.split("/").reduce((at, key) => (key === "#" ? description : at[key]), 0);

/** `node` with what it refers to filled in. */
export const resolved = (node) => {
  const { $ref, ...own } = node;
  return $ref ? { ...resolved(lookUp($ref)), ...own } : node;
};

/**
 * The published schemas allow unknown fields, so that clients outlive additions. This copy does
 * not, so that a field cannot be added without being described.
 */
function closed(node) {
  const { allOf = [], ...own } = resolved(node);
  const schema = { ...own };
  for (const part of allOf.map(closed)) {
    schema.type = "object";
    schema.required = [...(schema.required ?? []), ...(part.required ?? [])];
    schema.properties = { ...schema.properties, ...part.properties };
  }
  if (own.properties) {
    const fields = Object.entries(own.properties).map(([name, field]) => [name, closed(field)]);
    schema.properties = Object.fromEntries(fields);
  }
  if (own.items) schema.items = closed(own.items);
  if (own.oneOf) schema.oneOf = own.oneOf.map(closed);
  if (own.additionalProperties) schema.additionalProperties = closed(own.additionalProperties);
  else if (schema.properties) schema.additionalProperties = false;
  return schema;
}

const ajv = new Ajv({
  allowUnionTypes: true,
  validateFormats: false,
  validateSchema: false,
  code: { optimize: false },
});
const validators = new Map();

function assertFits(schema, value, what) {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) validators.set(key, ajv.compile(closed(schema)));
  const validate = validators.get(key);
  if (validate(value)) return;
  const faults = validate.errors.map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
  assert.fail(`${what} breaks openapi.json: ${faults.join("; ")}\n${JSON.stringify(value)}`);
}

/** Fails unless `value` fits the schema with this name. */
export const assertSchema = (name, value) =>
  assertFits({ $ref: `#/components/schemas/${name}` }, value, name);

/** Fails unless the status, the media type, the body and any error's code are as described. */
export function assertDocumented(method, target, reply) {
  const path = target.split("?")[0];
  const operation = operations.find((o) => o.method === method && o.pattern.test(path));
  if (!operation) {
    if (reply.body && reply.status >= 400) assertSchema("Problem", reply.body);
    return;
  }

  const what = `${method} ${target} (${reply.status})`;
  const keys = [reply.status, `${Math.floor(reply.status / 100)}XX`];
  const responses = keys.flatMap((key) => operation.responses[key] ?? []).map(resolved);
  assert.ok(responses.length > 0, `openapi.json lacks ${what}: ${reply.text}`);

  const { content } = responses[0];
  if (!content) return assert.equal(reply.text, "", `${what} should have no body`);
  const type = reply.headers["content-type"]?.split(";")[0];
  assert.ok(content[type], `openapi.json lacks ${type} for ${what}: ${reply.text}`);
  if (reply.body) assertFits(content[type].schema, reply.body, what);
  if (reply.status >= 400) {
    const named = responses.some((r) => r.description.includes(`\`${reply.body.code}\``));
    assert.ok(named, `openapi.json lacks this code for ${what}: ${reply.text}`);
  }
}

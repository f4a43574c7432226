/** Reading the parts of OpenAPI that the site's own description uses. */

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {unknown} [const]
 * @property {unknown} [default]
 * @property {unknown[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [oneOf]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 *
 * @typedef {{name: string, schema: Schema, required: boolean, description?: string}} Field
 * @typedef {{description?: string, content?: Record<string, {schema: Schema}>}} Body
 *
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} [description]
 * @property {Record<string, unknown>[]} [security]
 * @property {(Field & {in: string})[]} [parameters]
 * @property {Body} [requestBody]
 * @property {Record<string, Body>} responses
 * @typedef {{request: string, reply: string}} Example
 * @typedef {Operation & {method: string, path: string, example?: Example}} Route
 *
 * @typedef {Parts & {"x-examples": Record<string, Example>}} Description
 * @typedef {object} Parts
 * @property {{description: string}} info
 * @property {{name: string, description: string}[]} tags
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{schemas: Record<string, Schema>} & Record<string, Record<string, Body>>} components
 */

/** @param {string} reference such as "#/components/schemas/Game" */
export const nameIn = (reference) => reference.slice(reference.lastIndexOf("/") + 1);

/**
 * What a parameter or a response refers to, under whatever it says itself.
 * @template {object} T
 * @param {Description} api
 * @param {T & {$ref?: string}} item
 * @returns {T}
 */
function resolve({ components }, item) {
  const [, , kind, name] = item.$ref?.split("/") ?? [];
  return { ...components[kind]?.[name], ...item };
}

/**
 * The routes under a tag, without the failures that any route can have.
 * @param {Description} api
 * @param {string} tag
 * @returns {Route[]}
 */
export const routesOf = (api, tag) =>
  Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods)
      .filter(([, { tags }]) => tags.includes(tag))
      .map(([method, operation]) => ({
        ...operation,
        path,
        method: method.toUpperCase(),
        example: api["x-examples"][operation.operationId],
        parameters: operation.parameters?.map((parameter) => resolve(api, parameter)),
        responses: Object.fromEntries(
          Object.entries(operation.responses)
            .filter(([status]) => !status.endsWith("XX"))
            .map(([status, response]) => [status, resolve(api, response)]),
        ),
      })),
  );

/**
 * An object's own fields. Those of a named type that it extends are listed with that type.
 * @param {Schema} schema
 * @returns {Field[]}
 */
export const fieldsOf = ({ properties = {}, required = [], allOf = [], items }) => [
  ...Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
    description: schema.description,
  })),
  ...[...allOf, ...(items ? [items] : [])].flatMap(fieldsOf),
];

/** @param {Route} route */
export function tokenNeeded({ security = [] }) {
  if (security.length === 0) return "";
  const isOptional = security.some((way) => Object.keys(way).length === 0);
  return isOptional ? "A token is optional." : "It needs a token.";
}

/** @param {Schema} schema */
export function limitsOf({ minimum, maximum, default: preset }) {
  const range = maximum === undefined ? `at least ${minimum}` : `${minimum} to ${maximum}`;
  return [minimum !== undefined && range, preset !== undefined && `default ${preset}`]
    .filter(Boolean)
    .join(", ");
}

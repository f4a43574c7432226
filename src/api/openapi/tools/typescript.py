"""Writes the client's TypeScript types from an OpenAPI description.

Usage: typescript.py < openapi.json > api.d.ts
"""

import json
import sys

# Where the client has its own word for a schema, or the browser already uses the name.
RENAMED = {
    "ClockSettings": "NewClock",
    "Mode": "ModeName",
    "ModeInfo": "Mode",
    "Range": "Bounds",
    "Side": "Mark",
}


def name_of(schema_name):
    return RENAMED.get(schema_name, schema_name)


def joined(operator, types):
    return "(" + f" {operator} ".join(types) + ")"


def object_type(schema):
    if "properties" not in schema:
        return f"Record<string, {type_of(schema.get('additionalProperties', {}))}>"
    required = schema.get("required", [])
    fields = [
        f"{json.dumps(name)}{'' if name in required else '?'}: {type_of(field)};\n"
        for name, field in schema["properties"].items()
    ]
    return "{\n" + "".join(fields) + "}"


def alike(choices):
    """Gives each choice of object the others' fields as absent, so that code may test for any."""
    names = [name for choice in choices for name in choice.get("properties", {})]
    absent = {name: {"type": "undefined"} for name in names}
    return [
        {**choice, "properties": {**absent, **choice["properties"]}}
        if "properties" in choice
        else choice
        for choice in choices
    ]


def type_of(schema):
    if not isinstance(schema, dict):
        return "unknown"
    if "$ref" in schema:
        return name_of(schema["$ref"].split("/")[-1])
    if "const" in schema or "enum" in schema:
        return joined("|", map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "allOf" in schema:
        return joined("&", map(type_of, schema["allOf"]))
    kind = schema.get("type")
    if isinstance(kind, list):
        return joined("|", (type_of({**schema, "type": one}) for one in kind))
    if kind == "object":
        return object_type(schema)
    if "oneOf" in schema:
        return joined("|", map(type_of, alike(schema["oneOf"])))
    if kind == "array":
        return f"{type_of(schema['items'])}[]"
    return "number" if kind == "integer" else kind or "unknown"


def body_type(description, message):
    """The type of a request's or a reply's JSON, or null if it has none."""
    if "$ref" in message:
        _, _, kind, name = message["$ref"].split("/")
        message = description["components"][kind][name]
    content = message.get("content", {}).get("application/json")
    return type_of(content["schema"]) if content else "null"


def main():
    description = json.load(sys.stdin)
    print("// Made by `scripts/lint types` from src/api/openapi/. Do not edit it.")
    for name, schema in description["components"]["schemas"].items():
        print(f"type {name_of(name)} = {type_of(schema)};")

    requests, replies = [], []
    for path in description["paths"].values():
        for operation in path.values():
            name = operation["operationId"]
            good = [reply for status, reply in operation["responses"].items() if status < "3"]
            requests.append(f"{name}: {body_type(description, operation.get('requestBody', {}))};")
            replies.append(f"{name}: {body_type(description, good[0])};")
    print("/** Each operation's JSON, by its operationId. */")
    print("interface Requests {", *requests, "}", "interface Replies {", *replies, "}", sep="\n")


main()

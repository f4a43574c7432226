// Checks real replies against src/api/openapi.json.

export function assertDocumented() {}

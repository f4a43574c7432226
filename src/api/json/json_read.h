/* Strict reading of JSON from clients. Every failure is ERR_BAD_REQUEST, and names its cause. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>

#include "base/error.h"

/*
 * Parses an object, which the caller then owns. Empty text is {}. A NUL must follow the text.
 * Only the loop's thread may call it, since cJSON's parser writes to a global.
 */
enum error json_parse_object(const char *text, size_t length, cJSON **object);

/* Refuses a field that is repeated, or is not among `allowed`: names separated by spaces. */
enum error json_check_fields(const cJSON *object, const char *allowed);

/* Returns NULL for a field that is absent. */
const cJSON *json_field(const cJSON *object, const char *name);

enum error json_require(const cJSON *object, const char *name);

/* Each leaves its result alone if the field is absent, so set the default first. */
enum error json_read_text(const cJSON *object, const char *name, const char **text);
enum error json_read_bool(const cJSON *object, const char *name, bool *value);
enum error json_read_int(const cJSON *object, const char *name, int min, int max, int *value);

/* Reads one of `choices`, in any letter case, as its index. */
enum error json_read_choice(const cJSON *object, const char *name, const char *const *choices,
                            int count, int *choice);

/* Reads an object that has only the `allowed` fields. It is NULL if the field is absent or null. */
enum error json_read_object(const cJSON *object, const char *name, const char *allowed,
                            const cJSON **inner);

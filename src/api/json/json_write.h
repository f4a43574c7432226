/* Building JSON with little allocation. Every `name` must be a constant, since it is not copied. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

/* Takes `tree`, and prints it at the end of `text`. */
void json_append(struct buffer *text, cJSON *tree);

/* Takes `item`, and returns it. */
cJSON *json_add(cJSON *object, const char *name, cJSON *item);

/* A NULL or empty text becomes null. */
void json_add_text(cJSON *object, const char *name, const char *text);
void json_add_int(cJSON *object, const char *name, int64_t value);
void json_add_bool(cJSON *object, const char *name, bool value);
void json_add_time(cJSON *object, const char *name, int64_t unix_ms);

/* A player's id is text, since not every reader keeps a large number exact. */
cJSON *json_id(int64_t id);
void json_add_id(cJSON *object, const char *name, int64_t id);

/* Adds the failure's "params", as an object. */
void json_add_params(cJSON *object, const struct failure *failure);
void json_add_param_list(cJSON *object, const struct error_param *list);

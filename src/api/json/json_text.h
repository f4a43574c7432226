/*
 * JSON that is written straight into a buffer, for games and positions. Every move renders one, and
 * this is several times as fast as building and printing a tree.
 *
 * Each function adds a member called `name`, which must need no escaping, or with a NULL `name` an
 * item of an array or the outermost value.
 */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

void json_open_object(struct buffer *out, const char *name);
void json_close_object(struct buffer *out);
void json_open_array(struct buffer *out, const char *name);
void json_close_array(struct buffer *out);

/* A NULL or empty text becomes null. */
void json_put_text(struct buffer *out, const char *name, const char *text);
void json_put_int(struct buffer *out, const char *name, int64_t value);
void json_put_bool(struct buffer *out, const char *name, bool value);
void json_put_null(struct buffer *out, const char *name);

/* Takes a tree's object, which may be NULL, and adds its members. */
void json_put_members(struct buffer *out, cJSON *object);

/* Takes the buffer, and returns its text as a leaf for a tree: nothing can be added to it. */
cJSON *json_finish(struct buffer *out);

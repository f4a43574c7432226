/* Small operations on UTF-8 text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/macros.h"

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);

/* Copies as much as fits, and always ends it. Returns whether all of it did. */
bool text_copy(char *to, size_t size, const char *from);

enum {
    TEXT_INTEGER_SIZE = sizeof "-9223372036854775808"
};

/* Writes a number in decimal, and returns `text`. A move writes dozens, and printf is far slower.
 */
const char *text_of_integer(char text[static TEXT_INTEGER_SIZE], int64_t value);

/* Reads a whole decimal number from `min` to `max`, with nothing around it. */
bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *number);

bool text_is_utf8(const char *bytes, size_t length);

/* Whether a code point could steer a terminal, break a line or change the text's direction. */
bool text_is_control(int32_t code_point);

/* Overwrites with '?' the bytes that are not UTF-8, and those of control characters. */
void text_make_printable(char *text);

/* The columns that valid text takes in a terminal. */
int text_width(const char *text);

/* Whether valid text holds any Arabic, Hebrew or other script that runs from the right. */
bool text_has_right_to_left(const char *text);

/* A fast hash (FNV-1a), for tables and cache tags. Not for secrets. */
uint64_t text_hash(const void *bytes, size_t length);

/* Text as people save and type it, made plain enough to parse. */
#pragma once

#include "base/buffer.h"

/*
 * Appends `bytes` to `plain` as UTF-8. They may be UTF-8, UTF-16 or Windows-1252, with or without a
 * byte order mark. Every line end becomes \n, every space ' ', every quote but the straight double
 * one ', and every full-width form its ASCII. Invisible characters go, and control characters,
 * NUL included, become U+FFFD.
 */
void typed_text_read(const void *bytes, size_t length, struct buffer *plain);

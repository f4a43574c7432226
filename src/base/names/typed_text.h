/* Text as people save and type it, made plain enough to parse. */
#pragma once

#include "base/buffer.h"

/*
 * Appends `bytes` to `plain` as UTF-8, from any encoding that encoding_to_utf8 recognizes. Every
 * line end becomes \n, every space ' ', every quote but the straight double one ', and every
 * full-width form its ASCII. Invisible characters are dropped, and control characters become
 * U+FFFD.
 */
void typed_text_read(const void *bytes, size_t length, struct buffer *plain);

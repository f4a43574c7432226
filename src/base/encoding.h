/* Turns a file's bytes into UTF-8, whatever program saved it. */
#pragma once

#include "base/buffer.h"

/*
 * Appends `bytes` to `text` as UTF-8, without a byte order mark, and with U+FFFD for each NUL.
 * UTF-8 and UTF-16 are recognized by themselves. Other bytes are in `charset`, if that is the name
 * of a common one, and else in GBK or Windows-1252, whichever they look like.
 */
void encoding_to_utf8(const void *bytes, size_t length, const char *charset, struct buffer *text);

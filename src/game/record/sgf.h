/* The Smart Game Format, as gomoku and renju programs write it: (;GM[4]SZ[15];B[hh];W[ig]) */
#pragma once

#include "game/record/record.h"

/* Takes text from typed_text_read. */
bool sgf_is_meant(const char *text);

/* Takes the file's own bytes, since it names their encoding itself. */
enum error sgf_read(const void *bytes, size_t length, struct record_hints hints,
                    struct record *record);

void sgf_write(const struct game *game, struct buffer *text);

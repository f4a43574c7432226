/* Cuts a record of plain text into tags, move numbers and words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

enum {
    PIECE_TEXT_SIZE = 40 /* more than any mode or move needs; the rest is cut off */
};

enum piece_kind {
    PIECE_END,
    PIECE_TAG,
    PIECE_NUMBER,
    PIECE_WORD,
};

struct piece {
    enum piece_kind kind;
    int line;
    char tag[PIECE_TEXT_SIZE];  /* a tag's name, in lower case */
    char text[PIECE_TEXT_SIZE]; /* a tag's value, or the word, in lower case */
    const char *start;          /* the same text as it was written, and whole */
    size_t length;
    int number;
    bool is_reply; /* the number was written "3...", as for the second side */
};

struct scanner {
    const char *next; /* in text from typed_text_read, which it borrows */
    int line;
    bool digits_are_moves; /* so that a move's number needs its dot */
};

/* Starts at the first tag, past any title above it. With no tag, it starts at the top. */
enum error record_scan_start(struct scanner *scanner, const char *text, bool *has_title);

enum error record_scan_next(struct scanner *scanner, struct piece *piece);

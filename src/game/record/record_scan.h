/* For record_read.c: cuts a record's text into tags, move numbers and words. */
#pragma once

#include <stdbool.h>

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
    int number;
    bool is_reply; /* the number was written "3...", as for the second side */
};

struct scanner {
    const char *next; /* in text from typed_text_read, which it borrows */
    int line;
};

/* Starts at the first tag, past any title above it. With no tag, it starts at the top. */
enum error record_scan_start(struct scanner *scanner, const char *text);

enum error record_scan_next(struct scanner *scanner, struct piece *piece);

/* Whether a piece's word has the shape of a move in some mode: "d", "e5" or "2:b3". */
bool record_scan_is_move_shaped(const char *word);

/* Puts "Line N: " before the latest failure's detail, and returns `error`, which may be OK. */
enum error record_scan_blame(int line, enum error error);

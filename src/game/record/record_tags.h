/* The tags at the top of a record of plain text: ours, and those of PGN-like formats. */
#pragma once

#include "game/record/record.h"
#include "game/record/record_scan.h"

/* The tags that are understood, whatever name a file gives them. */
enum tag {
    TAG_MODE,
    TAG_RULE,
    TAG_SIZE,
    TAG_FIRST,
    TAG_RESULT,
    TAG_REASON,
    TAG_OPENING,
    TAG_DATE,
    TAG_X,
    TAG_O,
    TAG_STARTER, /* the player who moves first, whichever mark that is */
    TAG_REPLIER,
    TAG_COUNT
};

struct header {
    struct piece tags[TAG_COUNT]; /* with a line of 0 where there is none */
    bool is_ugn;                  /* it has the tags of Ultimate Game Notation */
    bool has_mode;                /* from a tag, or from the caller */
    struct mode mode;
    struct scanner body; /* at the first piece after the tags */
};

/* Reads the tags into the header, and into the record's tags, notes and `position.first`. */
enum error record_tags_read(const char *text, struct record_hints hints, struct header *header,
                            struct record *record);

/* Whether a word is a result as chess writes it after the moves, such as 1-0. */
bool record_tags_is_score(const char *word);

/* Checks the Result tag, and the score if its line is not 0, against the record's position. */
enum error record_tags_apply_result(const struct header *header, const struct piece *score,
                                    struct record *record);

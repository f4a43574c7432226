/* Players' names: what is allowed, and when two are the same. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum {
    NAME_MAX_CHARACTERS = 24,
    NAME_SIZE = 256 + 1,
    NAME_KEY_SIZE = 2048,

    TITLE_MAX_CHARACTERS = 60,
    TITLE_SIZE = 640 + 1,
};

/* What every deleted player is called. Nobody can pick it. */
#define NAME_OF_DELETED "Deleted player"

struct name {
    char text[NAME_SIZE];    /* as typed, trimmed */
    char key[NAME_KEY_SIZE]; /* equal for names that count as the same */
    bool is_reserved;        /* only somebody who already has it may use it; see name_policy.h */
};

/* Reads a name that somebody wants. Fails with ERR_BAD_NAME. */
enum error name_parse(const char *text, struct name *name);

/* Reads a name to look it up. It also takes those that only an earlier version allowed. */
enum error name_parse_existing(const char *text, struct name *name);

/* For where a name passes to somebody who did not have it. Fails with ERR_NAME_TAKEN. */
enum error name_check_unreserved(const struct name *name);

/* Reads the name of an event, which is longer, and need not be unique. Fails with ERR_BAD_NAME. */
enum error name_parse_title(const char *text, char title[static TITLE_SIZE]);

/* What a language makes up names from. The words of each list are separated by commas. */
struct name_words {
    const char *pattern; /* such as "{{adjective}} {{animal}} {{number}}" */
    const char *adjectives;
    const char *animals;
};

/*
 * Makes up a guest's name, such as "Brisk Otter 42". Later attempts draw from more names. Without
 * words, or if they make a name that nobody could pick, it is one such as "Player 4821".
 */
void name_invent(const struct name_words *words_or_null, int attempt, struct name *name);

/* Which names the operator allows people to type. It never changes once it has been read. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "base/names/name.h"

/* A zeroed policy allows every name. */
struct name_policy {
    bool made_up_only;
    struct blocked_word *blocked;
    struct reserved_name *reserved;
};

/*
 * Reads a list of blocked words, one to a line, into the arena. A word matches a whole word of a
 * name, and with * at an end, part of one. Lines that start with # are comments. Fails with
 * ERR_USAGE, naming the line.
 */
enum error name_policy_block(struct name_policy *policy, struct arena *arena, const char *list);

/* Keeps a name for the site's own use, in the arena. It matches in every spelling with its key. */
void name_policy_reserve(struct name_policy *policy, struct arena *arena, const char *text);

/* For any text that others will see, such as a title. Fails with ERR_BAD_NAME. */
enum error name_policy_check_words(const struct name_policy *policy, const char *text);

/*
 * As name_parse, for a name that somebody picks. A reserved one is marked and not refused, since
 * they may have had it since before it was reserved.
 */
enum error name_policy_parse(const struct name_policy *policy, const char *text, struct name *name);

/*
 * The languages that the pages come in: one for each file locales/TAG.json. Nothing else lists
 * them. They never change once read, so any thread may use them.
 */
#pragma once

#include "api/site/catalogue.h"
#include "base/embed/embedded.h"
#include "base/names/name_policy.h"

struct language {
    const char *tag;            /* such as "zh-Hans" */
    const char *name;           /* in the language itself */
    const char *direction;      /* "ltr" or "rtl" */
    const char *other_tags;     /* that also mean this language, separated by commas */
    struct catalogue catalogue; /* with English for every sentence that its file lacks */
    struct name_words name_words;
};

struct languages {
    struct language *at; /* English first, and then in the order of their tags */
    size_t count;
};

/* Reads every catalogue among the files into the arena. `site_name` is NULL for "Noughts". */
enum error languages_read(struct languages *languages, struct arena *arena,
                          const struct embedded_folder *files, const char *site_name);

/* Reserves what each language calls a deleted player and the site's bots, in the arena. */
void languages_reserve_names(const struct languages *languages, struct arena *arena,
                             struct name_policy *policy);

/* The language with just this tag, or NULL. The tag may be NULL too. */
const struct language *languages_find(const struct languages *languages, const char *tag);

/* The best language for an Accept-Language header, or NULL if it is absent or asks for none. */
const struct language *languages_negotiate(const struct languages *languages, const char *header);

/*
 * Every sentence that the pages show, in one language. It is read from i18next's JSON format, and
 * the names of nested objects are joined by dots into keys such as "game.draw.offered". Once it is
 * read it never changes, so any thread may use it.
 */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"

struct sentence {
    const char *key;
    const char *text;
};

struct catalogue {
    struct sentence *sentences; /* sorted by key */
    size_t count;
};

/* What a sentence's {{name}} stands for. */
struct sentence_argument {
    const char *name;
    const char *value;
};

/* ARGUMENTS({"host", name}, {"mode", title}) */
#define ARGUMENTS(...) ((const struct sentence_argument[]){__VA_ARGS__, {NULL, NULL}})

/*
 * Reads a JSON object that has a member for each section. The sentences are kept in the arena. An
 * empty one is left out, since that is how Weblate writes one that nobody has translated.
 */
enum error catalogue_read(struct catalogue *catalogue, struct arena *arena, const char *file_name,
                          const char *json);

/* Borrows from `fallback` each sentence that the catalogue lacks. */
void catalogue_complete(struct catalogue *catalogue, struct arena *arena,
                        const struct catalogue *fallback);

/* Puts a site's own name in every sentence that says "Noughts". */
void catalogue_name_site(struct catalogue *catalogue, struct arena *arena, const char *name);

/* Returns NULL when there is none. */
const char *catalogue_find(const struct catalogue *catalogue, const char *key);

/* A sentence as plain text, with its arguments put in. A key with no sentence stands for itself. */
const char *catalogue_say(const struct catalogue *catalogue, struct arena *arena, const char *key,
                          const struct sentence_argument *arguments_or_null);

/*
 * Writes the sentences of some sections, named with spaces between, as one JSON object that is safe
 * inside a <script>. It leaves out each section's "html" part, which only the server needs.
 * The list may end in words such as "-errors.bad_record", which leave out the keys that start so.
 */
enum error catalogue_write(const struct catalogue *catalogue, const char *sections,
                           struct buffer *json);

/* Writes one text as a JSON string that is as safe. */
void catalogue_write_string(const char *text, struct buffer *json);

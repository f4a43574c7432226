/*
 * The site's pages and files. Any thread may use a site. Replies borrow from it and from the arena.
 *
 * Assets stand under /assets/HASH/, where HASH covers all of them. They can be cached for good, and
 * after an upgrade a browser gets the old set or the new, but never a mix.
 */
#pragma once

#include "api/site/site_template.h"
#include "base/arena.h"
#include "base/embed/embedded.h"
#include "net/http.h"

/* Holds the tag of the language that a visitor has chosen. */
#define SITE_LANGUAGE_COOKIE "noughts_language"

struct site;

/* Serves the program's own www/, or, for work on the client, reads a folder on every request. */
struct site *site_create(const char *live_folder_or_null, struct site_settings settings);

/* Serves other files in the place of www/. */
struct site *site_create_from(const struct embedded_folder *files, struct site_settings settings);

void site_destroy(struct site *site);

/*
 * Serves /assets/HASH/NAME, /api/openapi.json, and the few files that browsers look for at the
 * root. Any other path is ERR_NOT_FOUND. The files in dialogs/ are filled in like pages, in the
 * language that ?lang= names.
 */
enum error site_asset(const struct site *site, const struct http_exchange *exchange,
                      const char *path, struct arena *arena, struct http_reply *reply);

/* They borrow from the site and from the arena. */
enum error site_languages(const struct site *site, struct arena *arena,
                          struct languages *languages);

/*
 * A visitor's language is the one that they chose, or else the best for their browser, or else the
 * link's ?lang=, or else English. The link's is for chat apps, which name none for a preview.
 */
enum error site_language(const struct site *site, const struct http_exchange *exchange,
                         struct arena *arena, const struct language **language);

/* Serves a file such as "game.html". The caller may then replace the status, even a 304. */
enum error site_page(const struct site *site, const struct http_exchange *exchange,
                     const char *file, const struct site_values *values, struct arena *arena,
                     struct http_reply *reply);

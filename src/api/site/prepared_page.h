/*
 * A page in one language, filled in and compressed once. It has gaps for the few values that depend
 * on the request, such as a game's title. Serving it only copies: gzip allows the values to stand
 * uncompressed between pieces that were compressed on their own. So a page is smallest with its
 * gaps close together at the top.
 */
#pragma once

#include "api/site/site_content.h"
#include "api/site/site_template.h"

struct prepared_page;

/* The page is kept in the arena, and never changes. */
enum error prepared_page_make(const struct site_template *template, const char *file,
                              struct arena *arena, const struct prepared_page **made);

/* The page with the values in its gaps. Only the form that `wants_gzip` asks for is put together.
 */
struct site_content prepared_page_content(const struct prepared_page *page,
                                          const struct site_values *values, bool wants_gzip,
                                          struct arena *arena);

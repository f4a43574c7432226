/*
 * What the server fills in on a page:
 *
 *     <!--#include parts/header.html-->     that file, filled in likewise
 *     {{origin}} {{title}} {{description}} {{url}}
 *                                           gaps, which each request fills with its own values
 *     {{lang}} {{dir}}                      the language's tag and direction
 *     {{languages}}                         an <option> for each language
 *     "/assets/  and  {{origin}}/assets/    followed by the assets' hash
 *     {{t:help.html.title}}                 a sentence of the catalogue, as text
 *     {{t:help.html.more api=<a href="/reference">}}
 *                                           the same, with its <api>words</api> in that element
 *     {{words:game board}}                  those sections of the catalogue, as JSON for scripts
 *     {{json:site.html.name}}               a sentence as a JSON string, with its quotes
 *     {{about}}                             the operator's text, as paragraphs and headings
 *     <!--#if named-->…<!--#end-->          only if the site is so: named, has_about or
 *                                           logs_addresses. #unless is the reverse.
 *
 * A sentence may use <code>, <em>, <kbd> and <strong> without the page naming them. Nothing else in
 * a sentence or a value can become markup. Indentation is left out, to keep pages small.
 */
#pragma once

#include "api/request/site_settings.h"
#include "api/site/languages.h"
#include "api/site/site_files.h"
#include "base/buffer.h"
#include "base/error.h"

enum {
    SITE_MAX_GAPS = 15
};

/* Plain text, which is escaped here. Each may be NULL. */
struct site_values {
    const char *origin;
    const char *title;
    const char *description;
    const char *url;
};

struct site_template {
    struct site_files files;
    const char *asset_hash;
    struct site_settings settings;
    const struct languages *languages;
    const struct language *language;
    struct arena *arena; /* for what is needed only while filling in */
};

struct site_gaps {
    struct site_gap {
        size_t offset; /* in the page's text */
        size_t member; /* the offset of its value in a struct site_values */
    } at[SITE_MAX_GAPS];
    size_t count;
};

/* A zeroed one is ready to use. The caller finishes its text, even after a failure. */
struct site_filling {
    struct buffer text;
    struct site_gaps gaps;
};

enum error site_template_fill(const struct site_template *template, const char *file,
                              struct site_filling *filling);

/* The markup that goes in a gap. It is kept in the arena. */
const char *site_template_value(const struct site_gap *gap, const struct site_values *values,
                                struct arena *arena);

/*
 * What the server fills in on a page:
 *
 *     <!--#include parts/header.html-->     that file, filled in likewise
 *     {{origin}} {{title}} {{description}} {{url}}
 *     "/assets/  and  {{origin}}/assets/    followed by the assets' hash
 *     {{t:help.html.title}}                 a sentence of the catalogue, as text
 *     {{t:help.html.more api=<a href="/reference">}}
 *                                           the same, with its <api>words</api> in that element
 *     {{words:game board}}                  those sections of the catalogue, as JSON for scripts
 *     {{json:site.html.name}}               a sentence that has no quote or backslash, for JSON
 *     {{about}}                             the operator's text, as paragraphs and headings
 *     <!--#if named-->…<!--#end-->          only if the site is so: named, has_about or
 *                                           logs_addresses. #unless is the reverse.
 *
 * A sentence may use <code>, <em>, <kbd> and <strong> without the page naming them. Nothing else in
 * a sentence or a value can become markup. Indentation is left out, to keep pages small.
 */
#pragma once

#include "api/request/site_settings.h"
#include "api/site/catalogue.h"
#include "base/buffer.h"
#include "base/error.h"

/* Plain text, which is escaped here. Each may be NULL. */
struct site_values {
    const char *origin;
    const char *title;
    const char *description;
    const char *url;
};

struct site_template {
    /* Sets `text` to a file's, which must last as long as the filling in. */
    enum error (*read)(const struct site_template *filling, const char *file, const char **text);
    const char *asset_hash;
    const struct catalogue *catalogue;
    struct site_values values;
    struct site_settings settings;
};

enum error site_template_fill(const struct site_template *filling, const char *file,
                              struct buffer *page);

/*
 * What the server fills in on a page:
 *
 *     <!--#include parts/header.html-->     that file, filled in likewise
 *     {{origin}} {{title}} {{description}} {{url}}
 *     "/assets/  and  {{origin}}/assets/    followed by the assets' hash
 */
#pragma once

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
    struct site_values values;
};

enum error site_template_fill(const struct site_template *filling, const char *file,
                              struct buffer *page);

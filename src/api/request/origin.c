#include "api/request/origin.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

/* Returns what follows http:// or https://, or NULL. */
static const char *host_of(const char *origin)
{
    if (text_starts_with(origin, "http://") || text_starts_with(origin, "https://"))
        return strchr(origin, '/') + 2;
    return NULL;
}

static void drop_suffix(char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    if (length >= suffix_length && text_equal(text + length - suffix_length, suffix))
        text[length - suffix_length] = '\0';
}

enum error origin_parse(const char *url, char origin[static ORIGIN_SIZE])
{
    bool fits = text_copy(origin, ORIGIN_SIZE, url);
    for (char *letter = origin; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    drop_suffix(origin, "/");
    drop_suffix(origin, text_starts_with(origin, "https") ? ":443" : ":80");

    const char *host = host_of(origin);
    if (!fits || !host || !origin_host_is_valid(host))
        return FAIL(ERR_USAGE,
                    "--public-url must be an origin with no path, such as "
                    "https://noughts.example.");
    return OK;
}

bool origin_host_is_valid(const char *host)
{
    size_t length = 0;
    while (isalnum((unsigned char)host[length]) || (host[length] && strchr(".-_:[]", host[length])))
        length++;
    return length > 0 && length + sizeof "https://" <= ORIGIN_SIZE && host[length] == '\0';
}

bool origin_is_own(const char *origin, const char *host, const char *public_url)
{
    if (public_url && strcasecmp(origin, public_url) == 0)
        return true;
    return host && host_of(origin) && strcasecmp(host_of(origin), host) == 0;
}

#include "push/push_hosts.h"

#include <string.h>

#include "base/text.h"

static const char https[] = "https://";
static const char http[] = "http://";

static size_t scheme_length(const char *url)
{
    if (text_starts_with(url, https))
        return strlen(https);
    return text_starts_with(url, http) ? strlen(http) : 0;
}

static size_t host_length(const char *host)
{
    return strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789.-");
}

size_t push_origin_length(const char *endpoint)
{
    size_t length = scheme_length(endpoint);
    length += host_length(endpoint + length);
    if (endpoint[length] == ':')
        length += 1 + strspn(endpoint + length + 1, "0123456789");
    return length;
}

/* Steps to the list's next entry and returns its length, or 0 at the end. Start with 0. */
static size_t next_entry(const char **entry, size_t length)
{
    *entry += length;
    *entry += strspn(*entry, ", ");
    return strcspn(*entry, ", ");
}

const char *push_hosts_named(const char *setting)
{
    if (text_equal(setting, "none"))
        return NULL;
    return text_equal(setting, "usual") ? PUSH_USUAL_HOSTS : setting;
}

enum error push_hosts_validate(const char *hosts)
{
    const char *entry = hosts;
    for (size_t length = 0; (length = next_entry(&entry, length));) {
        size_t prefix = text_starts_with(entry, "*.") ? strlen("*.") : scheme_length(entry);
        size_t valid =
            scheme_length(entry) ? push_origin_length(entry) : prefix + host_length(entry + prefix);
        if (valid != length || length == prefix)
            return FAIL(ERR_USAGE,
                        "The push host \"%.*s\" must be in lower case, and like push.example, "
                        "*.example or https://push.example:8443.",
                        (int)length, entry);
    }
    return OK;
}

static bool allows(const char *entry, size_t length, const char *endpoint)
{
    size_t origin_length = push_origin_length(endpoint);
    if (scheme_length(entry))
        return length == origin_length && memcmp(entry, endpoint, length) == 0;
    if (!text_starts_with(endpoint, https))
        return false;

    /* Any port is part of this, and then no entry without a scheme matches. */
    const char *host = endpoint + strlen(https);
    size_t size = origin_length - strlen(https);
    if (entry[0] == '*')
        return size >= length && memcmp(entry + 1, host + size - (length - 1), length - 1) == 0;
    return size == length && memcmp(entry, host, length) == 0;
}

/* With nothing but "/" after the host, no other parser of URLs can find a different host. */
static bool is_plain_url(const char *endpoint)
{
    for (const unsigned char *at = (const unsigned char *)endpoint; *at; at++) {
        if (*at <= ' ' || *at > '~')
            return false;
    }
    return strlen(endpoint) < PUSH_ENDPOINT_SIZE && scheme_length(endpoint) > 0 &&
           endpoint[push_origin_length(endpoint)] == '/';
}

enum error push_hosts_check(const char *hosts, const char *endpoint)
{
    if (!is_plain_url(endpoint))
        return FAIL(ERR_BAD_REQUEST, "The endpoint must be a URL such as https://HOST/PATH.");
    const char *entry = hosts;
    for (size_t length = 0; (length = next_entry(&entry, length));) {
        if (allows(entry, length, endpoint))
            return OK;
    }
    return FAIL_BECAUSE(ERR_BAD_REQUEST, "push_host",
                        "This site does not send to %.*s; its operator may add it to --push-hosts.",
                        (int)MIN(push_origin_length(endpoint), (size_t)100), endpoint);
}

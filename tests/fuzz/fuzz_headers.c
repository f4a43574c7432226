/* Cookies, percent escapes, and the addresses of proxies and of their clients. */
#include "fuzz.h"

#include "net/address/address.h"
#include "net/fields.h"

static void check_cookies(const char *others)
{
    struct arena arena = {0};
    struct fields cookies = {0};
    fields_add_cookies(&cookies, &arena, arena_printf(&arena, "%s; ours=kept", others));
    const char *ours = fields_find(&cookies, "ours");
    assert(ours && (strstr(others, "ours") || text_equal(ours, "kept")));
    arena_finish(&arena);
}

/* Whatever a client claims, the address that a trusted proxy appends is the one that counts. */
static void check_forwarding(const char *claimed)
{
    struct proxies proxies;
    struct address proxy;
    assert(proxies_parse("10.0.0.0/8", &proxies) == OK && address_parse("10.0.0.1", &proxy));
    proxies_find_client(&proxies, proxy, claimed);

    struct arena arena = {0};
    struct address client =
        proxies_find_client(&proxies, proxy, arena_printf(&arena, "%s, 192.0.2.1", claimed));
    char name[ADDRESS_TEXT_SIZE];
    address_format(&client, name);
    assert(text_equal(name, "192.0.2.1"));
    arena_finish(&arena);
}

static void fuzz(char *text, size_t length)
{
    check_cookies(text);
    check_forwarding(text);
    struct proxies proxies;
    if (!is_refused(proxies_parse(text, &proxies)))
        assert(proxies.count <= MAX_TRUSTED_PROXIES);
    if (http_decode(text))
        assert(strlen(text) <= length && text_is_utf8(text, strlen(text)));
}

#include "net/address/address.h"

#include <arpa/inet.h>
#include <string.h>

#include "base/text.h"

enum {
    ADDRESS_BITS = 128,
    IPV4_BITS = 32,
    IPV4_AT = 12,
    WORD_SIZE = ADDRESS_TEXT_SIZE + sizeof "[]:65535",
};

static const char separators[] = ", \t";

static struct address from_ipv4(struct in_addr ipv4)
{
    struct address address = {.ip.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(&address.ip.s6_addr[IPV4_AT], &ipv4, sizeof ipv4);
    return address;
}

bool address_parse(const char *text, struct address *address)
{
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) != 1)
        return inet_pton(AF_INET6, text, &address->ip) == 1;
    *address = from_ipv4(ipv4);
    return true;
}

struct address address_of_socket(const struct sockaddr *socket_address)
{
    if (socket_address->sa_family == AF_INET)
        return from_ipv4(((const struct sockaddr_in *)socket_address)->sin_addr);
    return (struct address){((const struct sockaddr_in6 *)socket_address)->sin6_addr};
}

void address_format(const struct address *address, char text[static ADDRESS_TEXT_SIZE])
{
    if (IN6_IS_ADDR_V4MAPPED(&address->ip))
        inet_ntop(AF_INET, &address->ip.s6_addr[IPV4_AT], text, ADDRESS_TEXT_SIZE);
    else
        inet_ntop(AF_INET6, &address->ip, text, ADDRESS_TEXT_SIZE);
}

static struct address keep_prefix(struct address address, int bits)
{
    for (int i = 0; i < ADDRESS_BITS / 8; i++, bits -= 8) {
        if (bits < 8)
            address.ip.s6_addr[i] &= (uint8_t)(0xff00 >> MAX(bits, 0));
    }
    return address;
}

struct address address_of_subscriber(struct address address)
{
    return IN6_IS_ADDR_V4MAPPED(&address.ip) ? address : keep_prefix(address, 64);
}

static bool copy_word(char word[static WORD_SIZE], const char *start, size_t length)
{
    if (length >= WORD_SIZE)
        return false;
    memcpy(word, start, length);
    word[length] = '\0';
    return true;
}

static bool parse_range(char *word, struct address_range *range)
{
    int64_t own_bits = strchr(word, ':') ? ADDRESS_BITS : IPV4_BITS;
    int64_t bits = own_bits;
    const char *address = strsep(&word, "/");
    if (!address_parse(address, &range->first) ||
        (word && !text_to_integer(word, 0, own_bits, &bits)))
        return false;
    range->prefix_bits = (int)(ADDRESS_BITS - own_bits + bits);
    range->first = keep_prefix(range->first, range->prefix_bits);
    return true;
}

enum error proxies_parse(const char *list, struct proxies *proxies)
{
    proxies->count = 0;
    while (list && *(list += strspn(list, separators))) {
        if (proxies->count == MAX_TRUSTED_PROXIES)
            return FAIL(ERR_USAGE, "Name at most %d trusted proxies, or use ranges.",
                        MAX_TRUSTED_PROXIES);
        size_t length = strcspn(list, separators);
        char word[WORD_SIZE];
        if (!copy_word(word, list, length) || !parse_range(word, &proxies->ranges[proxies->count]))
            return FAIL(ERR_USAGE,
                        "The trusted proxy \"%.*s\" must be an address or a range, such as "
                        "127.0.0.1 or 10.0.0.0/8.",
                        (int)length, list);
        proxies->count++;
        list += length;
    }
    return OK;
}

static bool is_trusted(const struct proxies *proxies, struct address address)
{
    for (size_t i = 0; i < proxies->count; i++) {
        struct address first = keep_prefix(address, proxies->ranges[i].prefix_bits);
        if (IN6_ARE_ADDR_EQUAL(&first.ip, &proxies->ranges[i].first.ip))
            return true;
    }
    return false;
}

/* Some proxies add a port: 192.0.2.1:4711, or [2001:db8::1]:4711. */
static bool parse_hop(char *word, struct address *address)
{
    if (address_parse(word, address))
        return true;
    char *rest = word + (word[0] == '[');
    return address_parse(strsep(&rest, word[0] == '[' ? "]" : ":"), address);
}

struct address proxies_find_client(const struct proxies *proxies, struct address peer,
                                   const char *forwarded_for)
{
    size_t end = strlen(forwarded_for);
    while (is_trusted(proxies, peer)) {
        while (end > 0 && strchr(separators, forwarded_for[end - 1]))
            end--;
        size_t start = end;
        while (start > 0 && !strchr(separators, forwarded_for[start - 1]))
            start--;

        char word[WORD_SIZE];
        struct address hop;
        if (!copy_word(word, forwarded_for + start, end - start) || !parse_hop(word, &hop))
            break;
        peer = hop;
        end = start;
    }
    return peer;
}

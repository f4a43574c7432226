/* IP addresses, and the proxies whose word on a client's address is believed. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/socket.h>

#include "base/error.h"

enum {
    ADDRESS_TEXT_SIZE = INET6_ADDRSTRLEN,
    MAX_TRUSTED_PROXIES = 64
};

/* An IPv4 address is held as ::ffff:a.b.c.d. */
struct address {
    struct in6_addr ip;
};

struct address_range {
    struct address first;
    int prefix_bits; /* of all 128 */
};

struct proxies {
    struct address_range ranges[MAX_TRUSTED_PROXIES];
    size_t count;
};

bool address_parse(const char *text, struct address *address);
struct address address_of_socket(const struct sockaddr *socket_address);
void address_format(const struct address *address, char text[static ADDRESS_TEXT_SIZE]);

/* What one subscriber holds: an IPv4 address, or the /64 of an IPv6 one. */
struct address address_of_subscriber(struct address address);

/* Reads addresses or CIDR ranges, separated by commas or spaces. `list` may be NULL. */
enum error proxies_parse(const char *list, struct proxies *proxies);

/*
 * Finds who sent a request that came from `peer`. Each proxy appends to X-Forwarded-For, and all
 * that stands left of the last untrusted address may be made up.
 */
struct address proxies_find_client(const struct proxies *proxies, struct address peer,
                                   const char *forwarded_for);

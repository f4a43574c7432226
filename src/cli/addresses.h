/* This machine's addresses: where the site can be reached, and where its proxy is. */
#pragma once

#include "base/buffer.h"

/* On standard output. A wildcard host gets this machine's addresses. `public_url` may be NULL. */
void addresses_print(const char *host, int port, const char *public_url);

/*
 * Copies a list of trusted proxies, with the word "gateway" replaced by the default gateways in
 * `routes_path`, a table like /proc/net/route. In a container, whatever connects from the host
 * arrives from that address, which Docker picks anew whenever it makes the network.
 */
void addresses_expand_proxies(const char *list, const char *routes_path, struct buffer *expanded);

/* This machine's addresses on its local networks. */
#pragma once

#include "net/address/address.h"

enum {
    MAX_LAN_ADDRESSES = 16
};

struct lan_addresses {
    int count;
    char at[MAX_LAN_ADDRESSES][ADDRESS_TEXT_SIZE];
};

/* IPv4 only. Those of containers, virtual machines and tunnels come last. */
struct lan_addresses lan_list_addresses(void);

/* Whether a host's name or address, with or without a port, only ever means "this machine". */
bool lan_is_this_machine(const char *host);

/* Whether a server that listens on `host` is open to other machines, on all its addresses. */
bool lan_is_every_address(const char *host);

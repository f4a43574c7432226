#include "cli/addresses.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "net/address/lan.h"

static void print_url(const char *lead, const char *host, int port)
{
    bool is_ipv6 = strchr(host, ':') && host[0] != '[';
    printf("%s http://%s%s%s:%d\n", lead, is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "", port);
}

static void print_network_urls(int port)
{
    struct lan_addresses addresses = lan_list_addresses();
    for (int i = 0; i < addresses.count; i++)
        print_url("On your network it is at", addresses.at[i], port);
}

void addresses_print(const char *host, int port, const char *public_url)
{
    bool everywhere = lan_is_every_address(host);
    print_url("Noughts is at", everywhere ? "127.0.0.1" : host, port);
    if (everywhere)
        print_network_urls(port);
    if (public_url)
        printf("Its links point to %s\n", public_url);
    fflush(stdout);
}

/* A route is a line of interface, destination and gateway, with addresses in hexadecimal. */
static void add_gateways(const char *routes_path, struct buffer *list)
{
    size_t length_before = list->length;
    FILE *routes = fopen(routes_path, "re");
    char line[256];
    while (routes && fgets(line, sizeof line, routes)) {
        char *rest = line + strcspn(line, "\t");
        unsigned long destination = strtoul(rest, &rest, 16);
        struct in_addr gateway = {(in_addr_t)strtoul(rest, NULL, 16)};
        char name[INET_ADDRSTRLEN];
        if (destination == 0 && gateway.s_addr != 0)
            buffer_printf(list, "%s ", inet_ntop(AF_INET, &gateway, name, sizeof name));
    }
    if (routes)
        fclose(routes);
    if (list->length == length_before)
        log_warning("--trusted-proxy names the gateway, but this machine has no default route");
}

void addresses_expand_proxies(const char *list, const char *routes_path, struct buffer *expanded)
{
    static const char separators[] = ", \t";
    static const char gateway[] = "gateway";
    while (list && *(list += strspn(list, separators))) {
        size_t length = strcspn(list, separators);
        if (length == strlen(gateway) && text_starts_with(list, gateway))
            add_gateways(routes_path, expanded);
        else
            buffer_printf(expanded, "%.*s ", (int)length, list);
        list += length;
    }
}

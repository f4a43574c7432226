#include "cli/addresses.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static void print_url(const char *lead, const char *host, int port)
{
    bool is_ipv6 = strchr(host, ':') && host[0] != '[';
    printf("%s http://%s%s%s:%d\n", lead, is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "", port);
}

static void print_network_urls(int port)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;

    for (const struct ifaddrs *one = interfaces; one; one = one->ifa_next) {
        bool reachable = (one->ifa_flags & IFF_UP) && !(one->ifa_flags & IFF_LOOPBACK);
        if (!reachable || !one->ifa_addr || one->ifa_addr->sa_family != AF_INET)
            continue;
        char host[INET_ADDRSTRLEN];
        const struct sockaddr_in *address = (const struct sockaddr_in *)(void *)one->ifa_addr;
        print_url("On your network it is at",
                  inet_ntop(AF_INET, &address->sin_addr, host, sizeof host), port);
    }
    freeifaddrs(interfaces);
}

void addresses_print(const char *host, int port, const char *public_url)
{
    bool everywhere = text_equal(host, "0.0.0.0") || text_equal(host, "::");
    print_url("Noughts is at", everywhere ? "127.0.0.1" : host, port);
    if (everywhere)
        print_network_urls(port);
    if (public_url)
        printf("Its links point to %s\n", public_url);
    fflush(stdout);
}

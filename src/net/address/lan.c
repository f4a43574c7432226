#include "net/address/lan.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static bool is_virtual(const struct ifaddrs *interface)
{
    static const char *const prefixes[] = {"docker", "br-", "veth", "virbr", "vmnet", "lxc", "lxd"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (text_starts_with(interface->ifa_name, prefixes[i]))
            return true;
    }
    return (interface->ifa_flags & IFF_POINTOPOINT) || !(interface->ifa_flags & IFF_RUNNING);
}

static void add_addresses(struct lan_addresses *list, const struct ifaddrs *first, bool virtual)
{
    for (const struct ifaddrs *one = first; one; one = one->ifa_next) {
        bool reachable = (one->ifa_flags & IFF_UP) && !(one->ifa_flags & IFF_LOOPBACK);
        if (!reachable || !one->ifa_addr || one->ifa_addr->sa_family != AF_INET ||
            is_virtual(one) != virtual || list->count == MAX_LAN_ADDRESSES)
            continue;
        const struct sockaddr_in *address = (const struct sockaddr_in *)(void *)one->ifa_addr;
        inet_ntop(AF_INET, &address->sin_addr, list->at[list->count++], ADDRESS_TEXT_SIZE);
    }
}

struct lan_addresses lan_list_addresses(void)
{
    struct lan_addresses list = {0};
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return list;
    add_addresses(&list, interfaces, false);
    add_addresses(&list, interfaces, true);
    freeifaddrs(interfaces);
    return list;
}

bool lan_is_this_machine(const char *host)
{
    static const char *const names[] = {"localhost", "0.0.0.0", "::1", "[::1]", "[::]"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncasecmp(host, names[i], length) == 0 && strchr(":", host[length]))
            return true;
    }
    return text_starts_with(host, "127.") && host[strspn(host, "0123456789.:")] == '\0';
}

bool lan_is_every_address(const char *host)
{
    return text_equal(host, "0.0.0.0") || text_equal(host, "::");
}

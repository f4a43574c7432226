#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <arpa/inet.h>

#include "cli/addresses.h"
#include "unit.h"

/* The routes of a container on Docker's bridge, as the kernel prints them. */
static void write_routes(char *path)
{
    FILE *routes = fdopen(mkstemp(path), "w");
    assert_non_null(routes);
    fprintf(routes, "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\n");
    fprintf(routes, "eth0\t00000000\t%08X\t0003\t0\t0\t0\t00000000\n", inet_addr("172.18.0.1"));
    fprintf(routes, "eth0\t%08X\t00000000\t0001\t0\t0\t0\t0000FFFF\n", inet_addr("172.18.0.0"));
    fprintf(routes, "eth1\t%08X\t%08X\t0003\t0\t0\t0\t000000FF\n", inet_addr("10.0.0.0"),
            inet_addr("172.18.0.9"));
    fclose(routes);
}

TEST(the_word_gateway_stands_for_the_default_gateway_alone)
{
    static const char *const cases[][2] = {
        {"gateway,", "172.18.0.1 "},
        {"gateway,127.0.0.1, 10.0.0.0/8", "172.18.0.1 127.0.0.1 10.0.0.0/8 "},
        {"gateways", "gateways "},
        {NULL, ""},
    };
    char path[] = "/tmp/noughts-routes-XXXXXX";
    write_routes(path);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer expanded = {0};
        addresses_expand_proxies(cases[i][0], path, &expanded);
        assert_string_equal(buffer_text(&expanded), cases[i][1]);
        buffer_finish(&expanded);
    }
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_word_gateway_stands_for_the_default_gateway_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

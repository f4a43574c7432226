#include "base/clock.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int64_t read_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t clock_now_us(void)
{
    return read_us(CLOCK_MONOTONIC);
}

int64_t clock_now_ms(void)
{
    return clock_now_us() / 1000;
}

int64_t clock_unix_ms(void)
{
    return read_us(CLOCK_REALTIME) / 1000;
}

void clock_format(int64_t unix_ms, char timestamp[static TIMESTAMP_SIZE])
{
    time_t seconds = unix_ms / SECOND_MS;
    struct tm fields;
    strftime(timestamp, TIMESTAMP_SIZE, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &fields));
}

/* Whether `text` starts like `pattern`, in which each 0 stands for any digit. */
static bool starts_like(const char *text, const char *pattern)
{
    for (; *pattern; text++, pattern++) {
        if (*pattern == '0' ? !isdigit((unsigned char)*text) : *text != *pattern)
            return false;
    }
    return true;
}

/* Reads what follows the seconds: perhaps a fraction, and then Z or an offset from UTC. */
static bool parse_fraction_and_zone(const char *text, int64_t *added_ms)
{
    *added_ms = 0;
    if (starts_like(text, ".0")) {
        for (int worth_ms = 100; isdigit((unsigned char)*++text); worth_ms /= 10)
            *added_ms += (int64_t)(*text - '0') * worth_ms;
    }
    if (strcmp(text, "Z") == 0)
        return true;

    /* A "+" that was not escaped in a URL arrives as a space. */
    if (!text[0] || !strchr("+ -", text[0]) || !starts_like(text + 1, "00:00") || text[6])
        return false;
    int64_t minutes = strtol(text + 1, NULL, 10) * 60 + strtol(text + 4, NULL, 10);
    *added_ms += (text[0] == '-' ? minutes : -minutes) * MINUTE_MS;
    return true;
}

bool clock_parse(const char *text, int64_t *unix_ms)
{
    bool has_time = starts_like(text, "0000-00-00T00:00:00");
    if (!starts_like(text, "0000-00-00"))
        return false;

    struct tm fields = {0};
    int64_t added_ms = 0;
    const char *rest = strptime(text, has_time ? "%Y-%m-%dT%H:%M:%S" : "%Y-%m-%d", &fields);
    if (!rest || (has_time ? !parse_fraction_and_zone(rest, &added_ms) : rest[0] != '\0'))
        return false;

    int day = fields.tm_mday;
    *unix_ms = (int64_t)timegm(&fields) * SECOND_MS + added_ms;
    return fields.tm_mday == day; /* timegm turns 30 February into a day of March */
}

void clock_sleep_ms(int64_t duration_ms)
{
    struct timespec left = {duration_ms / SECOND_MS, duration_ms % SECOND_MS * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

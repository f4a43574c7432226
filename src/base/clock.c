#include "base/clock.h"

#include <errno.h>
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

void clock_sleep_ms(int64_t duration_ms)
{
    struct timespec left = {duration_ms / SECOND_MS, duration_ms % SECOND_MS * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

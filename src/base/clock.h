/* Time on this machine. What decides a game is the database's time, never this. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    DAY_MS = 24 * 60 * MINUTE_MS,
    TIMESTAMP_SIZE = sizeof "2026-01-31T09:30:00Z",
};

/* Time since an arbitrary start. It never jumps. */
int64_t clock_now_us(void);
int64_t clock_now_ms(void);

/* Time since 1970. */
int64_t clock_unix_ms(void);

/* Writes a time since 1970 as RFC 3339, in UTC, to the second. */
void clock_format(int64_t unix_ms, char timestamp[static TIMESTAMP_SIZE]);

/* Reads a time in RFC 3339, or a date alone, which stands for its start in UTC. */
bool clock_parse(const char *text, int64_t *unix_ms);

void clock_sleep_ms(int64_t duration_ms);

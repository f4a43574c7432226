#include "cli/protocol/gomocup_settings.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_MS = 1000,
    MOVES_AHEAD = 15, /* the time left in a match is shared between this many moves */
    HARD_MOVE_SHARES = 4,
    RESERVE_MS = 100, /* of the clock, for delays that the engine cannot see */
    MB = 1 << 20,
    FIXED_MB = 19, /* the process without its transposition table, with some room to spare */
};

/* The number is a sum: 1 for exactly five, 2 for a continuous game, 4 for renju and 8 for caro. */
static const struct {
    int number;
    enum rule rule;
} rules[] = {{0, RULE_PLAIN}, {1, RULE_EXACT}, {4, RULE_RENJU}, {5, RULE_RENJU}, {9, RULE_CARO}};

struct gomocup_settings gomocup_settings_start(void)
{
    return (struct gomocup_settings){-1, -1, -1, -1, -1};
}

static void read_setting(const char *text, const char *key, int64_t *value)
{
    const char *rest = protocol_after_word(text, key);
    if (!rest)
        return;
    char *end;
    long long number = strtoll(rest, &end, 10);
    if (end != rest && end[strspn(end, " \t")] == '\0')
        *value = MAX(number, 0);
}

void gomocup_settings_read(struct gomocup_settings *settings, const char *text)
{
    read_setting(text, "timeout_turn", &settings->turn_ms);
    read_setting(text, "timeout_match", &settings->match_ms);
    read_setting(text, "time_left", &settings->left_ms);
    read_setting(text, "rule", &settings->rule);
    read_setting(text, "max_memory", &settings->max_memory_bytes);
}

enum error gomocup_settings_rule(const struct gomocup_settings *settings, enum rule usual,
                                 enum rule *rule)
{
    *rule = usual;
    if (settings->rule < 0)
        return OK;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].number == settings->rule) {
            *rule = rules[i].rule;
            return OK;
        }
    }
    return FAIL(ERR_BAD_MODE,
                "Noughts does not play rule %" PRId64
                ". It has 0 (freestyle), 1 (exactly five), 4 (renju) and 9 (caro).",
                settings->rule);
}

int gomocup_rule_number(enum rule rule)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].rule == rule)
            return rules[i].number;
    return 0;
}

/* Leaves a margin for the pipes. */
static int with_margin(int64_t allowed_ms)
{
    return (int)MIN(MAX(1, allowed_ms - MIN(allowed_ms / 20, 100) - 1), INT_MAX);
}

/* Where the game's clock is the tighter limit, a move takes a share of it, and a hard one more. */
static void share_clock(int64_t left_ms, struct search_limits *limits)
{
    int64_t share_ms = MAX(left_ms - RESERVE_MS, 0) / MOVES_AHEAD;
    if (with_margin(share_ms) >= limits->time_ms)
        return;
    limits->most_ms = MIN(limits->time_ms, with_margin(HARD_MOVE_SHARES * share_ms));
    limits->time_ms = with_margin(share_ms);
}

enum error gomocup_settings_limits(const struct gomocup_settings *settings,
                                   const struct contestant *contestant,
                                   struct search_limits *limits)
{
    int turn_ms = settings->turn_ms < 0 ? 0 : with_margin(settings->turn_ms);
    *limits = protocol_limits(contestant, turn_ms ? turn_ms : DEFAULT_MS, turn_ms);
    if (settings->left_ms >= 0 && settings->match_ms != 0)
        share_clock(settings->left_ms, limits);
    if (settings->max_memory_bytes <= 0)
        return OK;
    int fixed_mb = FIXED_MB + MAX(limits->threads - 1, 0) * THREAD_MEMORY_MB;
    if (settings->max_memory_bytes / MB <= fixed_mb)
        return FAIL(ERR_BAD_REQUEST, "Noughts needs a max_memory of %d or more, not %" PRId64 ".",
                    (fixed_mb + 1) * MB, settings->max_memory_bytes);
    limits->table_mb = (int)MIN(settings->max_memory_bytes / MB - fixed_mb, INT_MAX);
    return OK;
}

/* Times random games of Ultimate through the rules, turn about with a loop that does nothing else.
 */
#include <stdio.h>

#include "base/clock.h"
#include "rules/position.h"

enum {
    ROUNDS = 20,
    GAMES = 100000,
    ALL = 511,
};

/* By sets of nine. */
struct tables {
    bool has_line[ALL + 1];
    uint8_t size[ALL + 1];
    uint8_t members[ALL + 1][9];
};

static void fill(struct tables *tables)
{
    static const unsigned lines[] = {07, 070, 0700, 0111, 0222, 0444, 0421, 0124};
    for (unsigned set = 0; set <= ALL; set++) {
        for (size_t i = 0; i < COUNT_OF(lines); i++)
            tables->has_line[set] |= (set & lines[i]) == lines[i];
        for (uint8_t square = 0; square < 9; square++) {
            if (set >> square & 1)
                tables->members[set][tables->size[set]++] = square;
        }
    }
}

static enum mark play_bare(const struct tables *tables, struct rng *rng)
{
    uint16_t marks[2][9] = {0};
    uint16_t empty[9] = {ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL}; /* 0 once it is closed */
    unsigned won[2] = {0};
    unsigned left = 81;
    unsigned board = 0;
    for (enum mark side = MARK_X; left > 0; side = mark_other(side)) {
        bool is_free = left == 81 || empty[board] == 0;
        unsigned index = rng_below(rng, is_free ? left : tables->size[empty[board]]);
        for (board = is_free ? 0 : board; index >= tables->size[empty[board]]; board++)
            index -= tables->size[empty[board]];

        unsigned square = tables->members[empty[board]][index];
        marks[side][board] |= 1U << square;
        empty[board] ^= 1U << square;
        left--;
        if (tables->has_line[marks[side][board]]) {
            won[side] |= 1U << board;
            if (tables->has_line[won[side]])
                return side;
            left -= tables->size[empty[board]];
            empty[board] = 0;
        }
        board = square;
    }
    return MARK_NONE;
}

int main(void)
{
    struct tables tables = {0};
    fill(&tables);
    struct mode mode;
    if (mode_parse("ultimate", &mode) != OK)
        return 1;
    struct position start;
    position_start(&start, mode, MARK_X);

    struct rng rng = {1};
    int64_t spent_us[2] = {0};
    int x_wins[2] = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        int bare = round % 2;
        int64_t started_us = clock_now_us();
        for (int game = 0; game < GAMES; game++)
            x_wins[bare] +=
                (bare ? play_bare(&tables, &rng) : position_play_out(&start, &rng)) == MARK_X;
        spent_us[bare] += clock_now_us() - started_us;
    }
    for (int bare = 0; bare < 2; bare++)
        printf("%s: %.2f million games a second, %.1f%% won by X\n",
               bare ? "Bare loop" : "The rules", (double)ROUNDS * GAMES / (double)spent_us[bare],
               100.0 * x_wins[bare] / (ROUNDS * GAMES));
    return 0;
}

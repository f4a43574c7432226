/* The grid engine's incremental shapes, against a naive count and against the rules. */
#include "grid_games.h"

#include <stdlib.h>

#include "base/memory.h"
#include "search/grid/threats.h"

static const char *const modes[] = {
    "classic",     "grid-5x4-3", "grid-7x7-4",   "grid-3x20-5",  "grid-9x9-5",
    "grid-20x4-6", "grid-9x8-7", "grid-20x3-11", "grid-3x20-10", "grid-12x12-9",
};

static struct field *field_create(void)
{
    struct field *field = memory_alloc(sizeof *field);
    field_init(field);
    return field;
}

static bool would_win(struct position *position, cell_t cell, enum mark side)
{
    if (position->state.grid.at[cell] != MARK_NONE)
        return false;
    bool wins = grid_place(position, cell, side);
    position->state.grid.at[cell] = MARK_NONE;
    return wins;
}

static int count_wins(struct position *position, enum mark side)
{
    int count = 0;
    for (int cell = 0; cell < mode_cell_count(position->mode); cell++)
        count += would_win(position, (cell_t)cell, side);
    return count;
}

/* The most ways to win that `side` has after one mark. */
static int most_wins_after_a_mark(struct position *position, enum mark side)
{
    int most = 0;
    for (int cell = 0; cell < mode_cell_count(position->mode); cell++) {
        if (position->state.grid.at[cell] != MARK_NONE)
            continue;
        position->state.grid.at[cell] = side;
        int wins = count_wins(position, side);
        most = MAX(most, wins);
        position->state.grid.at[cell] = MARK_NONE;
    }
    return most;
}

static void check_threats(const struct field *field, struct position *position, enum mark side)
{
    bool has_win = count_wins(position, side) > 0;
    assert_int_equal(field_threats(field, side, THREAT_FIVE) != 0, has_win);
    for (int cell = 0; cell < field->cell_count; cell++) {
        unsigned threat = field->threats[side][cell];
        assert_int_equal(threat == THREAT_FIVE, would_win(position, (cell_t)cell, side));
        if (has_win || position->state.grid.at[cell] != MARK_NONE)
            continue;
        position->state.grid.at[cell] = side;
        int wins = count_wins(position, side);
        position->state.grid.at[cell] = MARK_NONE;
        struct cells completions;
        field_completions(field, side, (cell_t)cell, &completions);
        assert_int_equal(completions.count, wins);
        assert_int_equal((threat & THREAT_ANY_FOUR) != 0, wins > 0);
        assert_int_equal(threat == THREAT_OPEN_FOUR, wins > 1);
    }
}

/* X keeps to the left and O to the right more often than not, so that long lines come up. */
static cell_t clustered_move(const struct position *position, struct rng *rng)
{
    cell_t best = random_move(position, rng);
    for (int i = 0; i < 3; i++) {
        cell_t other = random_move(position, rng);
        best = position_turn(position) == MARK_X ? MIN(best, other) : MAX(best, other);
    }
    return best;
}

TEST(threats_match_a_naive_count_for_any_size)
{
    struct field *field = field_create();
    struct rng rng = {1};
    for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
        struct position position = position_of(modes[i % COUNT_OF(modes)], "");
        field_load(field, &position);
        while (!is_over(&position)) {
            check_threats(field, &position, MARK_X);
            check_threats(field, &position, MARK_O);
            cell_t move = clustered_move(&position, &rng);
            position = position_after(&position, move);
            field_play(field, move);
        }
    }
    free(field);
}

TEST(undoing_a_move_leaves_no_trace)
{
    struct field *field = field_create();
    struct field *fresh = field_create();
    struct rng rng = {2};
    struct position position = position_of("grid-20x20-5", "");
    field_load(field, &position);
    while (!is_over(&position)) {
        field_play(field, random_move(&position, &rng));
        field_undo(field);
        field_load(fresh, &position);
        assert_memory_equal(field->spots, fresh->spots, sizeof field->spots);
        assert_memory_equal(field->threats, fresh->threats, sizeof field->threats);
        assert_memory_equal(field->lines, fresh->lines, sizeof field->lines);
        assert_memory_equal(&field->empty, &fresh->empty, sizeof field->empty);
        cell_t move = random_move(&position, &rng);
        position = position_after(&position, move);
        field_play(field, move);
    }
    free(field);
    free(fresh);
}

static void check_defences(const struct field *field, const struct position *position)
{
    struct cell_set defences = threats_sound_moves(field);
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        struct position next = position_after(position, legal.at[i]);
        bool holds = count_wins(&next, field->turn) > 0 ||
                     most_wins_after_a_mark(&next, position_turn(&next)) < 2;
        assert_int_equal(set_has(&defences, legal.at[i]), holds);
    }
}

TEST(the_defences_are_just_the_moves_that_stop_an_open_four_or_make_a_four)
{
    struct field *field = field_create();
    struct rng rng = {3};
    for (int checked = 0; checked < 100;) {
        struct position position = position_of(checked % 2 ? "grid-6x6-4" : "grid-7x7-5", "");
        for (; !is_over(&position);
             position = position_after(&position, clustered_move(&position, &rng))) {
            field_load(field, &position);
            unsigned other = field_frame(field)->threats[mark_other(field->turn)];
            if (!(other & THREAT_OPEN_FOUR) || (other & THREAT_FIVE) ||
                field_threats(field, field->turn, THREAT_FIVE))
                continue;
            check_defences(field, &position);
            checked++;
        }
    }
    free(field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threats_match_a_naive_count_for_any_size),
        cmocka_unit_test(undoing_a_move_leaves_no_trace),
        cmocka_unit_test(the_defences_are_just_the_moves_that_stop_an_open_four_or_make_a_four),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

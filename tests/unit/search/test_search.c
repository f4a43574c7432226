/* What holds for every family's engine. */
#include <string.h>

#include "positions.h"
#include "search/search.h"

static const struct search_limits quick = {.nodes = 300};

static void assert_well_formed(const struct position *position, const struct analysis *analysis)
{
    assert_true(analysis->line.count > 0);
    assert_int_equal(analysis->line.at[0], analysis->best);
    struct position game = *position;
    for (int i = 0; i < analysis->line.count; i++)
        assert_int_equal(position_play(&game, analysis->line.at[i]), OK);

    if (analysis->proven == PROOF_NONE)
        assert_true(analysis->value > -1 && analysis->value < 1);
    else
        assert_true(analysis->value == proof_value(analysis->proven));
}

/* One searcher serves every mode in turn, as it does in the server. */
TEST(analysis_gives_a_legal_line_all_through_a_game_of_every_mode)
{
    struct searcher *searcher = searcher_create();
    struct rng rng = {1};
    struct mode mode;
    for (int i = 0; sample_mode(i, &mode); i++) {
        struct position position;
        position_start(&position, mode, i % 2 == 0 ? MARK_X : MARK_O);
        while (position.outcome.ending == ENDING_NONE) {
            struct search_limits limits = {.nodes = 1 + rng_below(&rng, 2000)};
            struct analysis analysis;
            search_analyse(searcher, &position, &limits, &analysis);
            assert_well_formed(&position, &analysis);
            position_play_random(&position, &rng);
        }
    }
    searcher_destroy(searcher);
}

TEST(every_level_plays_whole_legal_games_of_every_mode)
{
    struct searcher *searcher = searcher_create();
    struct rng rng = {2};
    struct mode mode;
    for (int i = 0; sample_mode(i, &mode); i++) {
        for (int level = MIN_LEVEL; level < MAX_LEVEL; level += 2) {
            struct position position;
            position_start(&position, mode, rng_below(&rng, 2) ? MARK_X : MARK_O);
            while (position.outcome.ending == ENDING_NONE) {
                int mover = level + (int)position_turn(&position);
                cell_t cell = search_choose(searcher, &position, mover, rng_next(&rng), &quick);
                assert_int_equal(position_play(&position, cell), OK);
            }
        }
    }
    searcher_destroy(searcher);
}

TEST(a_search_that_is_told_to_stop_still_gives_a_legal_move)
{
    const atomic_bool stop = true;
    const struct search_limits limits = {.stop = &stop};
    struct searcher *searcher = searcher_create();
    struct mode mode;
    for (int i = 0; sample_mode(i, &mode); i++) {
        struct position position;
        position_start(&position, mode, MARK_X);
        struct analysis analysis;
        search_analyse(searcher, &position, &limits, &analysis);
        assert_well_formed(&position, &analysis);
        cell_t cell = search_choose(searcher, &position, MAX_LEVEL, 1, &limits);
        assert_int_equal(position_play(&position, cell), OK);
    }
    searcher_destroy(searcher);
}

TEST(a_new_searcher_with_a_node_limit_always_gives_the_same_answer)
{
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++) {
        struct position position;
        position_start(&position, mode, MARK_X);
        prolong(&position, 2, &(struct rng){3});
        struct analysis runs[2];
        for (int run = 0; run < 2; run++) {
            struct searcher *searcher = searcher_create();
            search_analyse(searcher, &position, &(struct search_limits){.nodes = 5000}, &runs[run]);
            searcher_destroy(searcher);
        }
        assert_int_equal(runs[0].best, runs[1].best);
        assert_int_equal(runs[0].nodes, runs[1].nodes);
        assert_true(runs[0].value == runs[1].value);
    }
}

static struct cells game_at_level(struct searcher *searcher, struct mode mode, int level,
                                  struct rng *rng)
{
    struct position position;
    position_start(&position, mode, MARK_X);
    while (position.outcome.ending == ENDING_NONE && position.moves.count < 12)
        position_play_legal(&position,
                            search_choose(searcher, &position, level, rng_next(rng), &quick));
    return position.moves;
}

TEST(games_vary_at_every_level)
{
    struct searcher *searcher = searcher_create();
    struct rng rng = {4};
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++) {
        for (int level = MIN_LEVEL; level <= MAX_LEVEL; level++) {
            const struct cells first = game_at_level(searcher, mode, level, &rng);
            struct cells other = first;
            for (int game = 0; game < 10 && memcmp(&first, &other, sizeof first) == 0; game++)
                other = game_at_level(searcher, mode, level, &rng);
            assert_memory_not_equal(&first, &other, sizeof first);
        }
    }
    searcher_destroy(searcher);
}

/* The value for the side to move, by trying every move to the end of the game. */
static int brute_force(const struct position *position)
{
    if (position->outcome.ending != ENDING_NONE) {
        enum mark winner = position->outcome.winner;
        return winner == MARK_NONE ? 0 : winner == position_turn(position) ? 1 : -1;
    }
    struct cells legal;
    position_legal_moves(position, &legal);
    int best = -1;
    for (int i = 0; i < legal.count && best < 1; i++) {
        struct position next = *position;
        position_play_legal(&next, legal.at[i]);
        int value = -brute_force(&next);
        best = MAX(best, value);
    }
    return best;
}

/* A search that is cut short may not know, but may never be wrong, nor mislead the next. */
static void assert_solved(struct searcher *searcher, const struct position *position, uint64_t seed)
{
    int value = brute_force(position);
    struct analysis analysis;
    search_choose(searcher, position, MIN_LEVEL, seed, &quick);
    search_analyse(searcher, position, &(struct search_limits){.nodes = 1 + seed % 50}, &analysis);
    assert_true(analysis.proven == PROOF_NONE || analysis.value == value);

    const struct search_limits ample = {.nodes = 1000000};
    search_analyse(searcher, position, &ample, &analysis);
    assert_well_formed(position, &analysis);
    assert_int_not_equal(analysis.proven, PROOF_NONE);
    assert_int_equal((int)analysis.value, value);

    cell_t moves[] = {analysis.best, search_choose(searcher, position, MAX_LEVEL, seed, &ample)};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        struct position next = *position;
        position_play_legal(&next, moves[i]);
        assert_int_equal(-brute_force(&next), value);
    }
}

TEST(proofs_and_the_top_level_agree_with_brute_force_near_the_end)
{
    static const struct {
        const char *mode;
        int ply;
    } rows[] = {
        {"classic", 2},        {"grid-4x3-3", 5},     {"grid-4x4-4", 9},    {"misere", 2},
        {"misere-4x3-3", 5},   {"misere-4x4-4", 9},   {"gravity-3x3-3", 0}, {"gravity-4x4-3", 5},
        {"gravity-5x4-4", 11}, {"gravity-4x5-4", 10}, {"gravity", 32},      {"gravity-9x8-6", 63},
        {"vanishing", 193},
    };
    struct searcher *searcher = searcher_create();
    struct rng rng = {5};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (int game = 0; game < 15; game++) {
            struct position position = position_after(rows[i].mode, "");
            prolong(&position, rows[i].ply + game % 2, &rng);
            assert_solved(searcher, &position, rng_next(&rng));
        }
    }
    searcher_destroy(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(analysis_gives_a_legal_line_all_through_a_game_of_every_mode),
        cmocka_unit_test(every_level_plays_whole_legal_games_of_every_mode),
        cmocka_unit_test(a_search_that_is_told_to_stop_still_gives_a_legal_move),
        cmocka_unit_test(a_new_searcher_with_a_node_limit_always_gives_the_same_answer),
        cmocka_unit_test(games_vary_at_every_level),
        cmocka_unit_test(proofs_and_the_top_level_agree_with_brute_force_near_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

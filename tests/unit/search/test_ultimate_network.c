#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "search/ultimate/correction.h"
#include "search/ultimate/evaluator.h"
#include "search/ultimate/move_history.h"
#include "search/ultimate/ultimate_weights.h"
#include "ultimate_games.h"

static struct evaluator *evaluator_with(const struct network *network,
                                        const struct kernels *kernels)
{
    struct evaluator *evaluator = memory_alloc_aligned(sizeof *evaluator);
    evaluator_init(evaluator, network, kernels);
    return evaluator;
}

/* As the trainer sees a position: one list of features, and no cache. */
static int score_afresh(const struct network *network, const struct kernels *kernels,
                        const struct ultimate *game)
{
    uint16_t features[MAX_FEATURES];
    int count = features_of_game(game, features);
    for (int i = 0; i < count; i++)
        assert_in_range(features[i], 0, FEATURES - 1);
    struct sums sums;
    const struct sums none = {0};
    kernels->gather(network, features, count, &sums);
    return kernels->score(network, &sums, &none, &none);
}

/* Plays a random game, and scores each position both move by move and afresh. */
static void compare_along_a_game(struct evaluator *evaluator, const struct kernels *other,
                                 struct rng *rng)
{
    struct ultimate start = ultimate_start(rng_below(rng, 2));
    struct node node = node_of(&start);
    struct sums sums[2];
    for (unsigned side = MARK_X; side <= MARK_O; side++)
        evaluator_sum(evaluator, &start, side, &sums[side]);

    while (!ultimate_is_over(&node.game)) {
        int expected = score_afresh(evaluator->network, other, &node.game);
        assert_int_equal(evaluator_score(evaluator, &node, &sums[node.game.turn]),
                         MIN(MAX(expected, -MAX_ESTIMATE), MAX_ESTIMATE));

        ultimate_move_t move = ultimate_random_move(&node.game, rng);
        struct node next;
        node_play(&next, &node, move);
        node_rehash(&next, &node, move);
        assert_int_equal(next.boards_hash, node_of(&next.game).boards_hash);
        for (unsigned side = MARK_X; side <= MARK_O; side++)
            evaluator_step(evaluator, &node.game, &next.game, ultimate_board_of(move), side,
                           &sums[side], &sums[side]);
        node = next;
    }
}

static void compare_along_games(const struct network *network, const struct kernels *kernels,
                                const struct kernels *other)
{
    struct evaluator *evaluator = evaluator_with(network, kernels);
    struct rng rng = {1};
    for (int game = 0; game < 300; game++)
        compare_along_a_game(evaluator, other, &rng);
    free(evaluator);
}

TEST(scores_kept_up_move_by_move_equal_those_worked_out_afresh)
{
    compare_along_games(weights_built_in(), &kernels_portable, &kernels_portable);
}

TEST(avx2_gives_the_same_scores_as_plain_c)
{
    if (!kernels_avx2())
        skip();
    compare_along_games(weights_built_in(), kernels_avx2(), &kernels_portable);
}

TEST(avx512_gives_the_same_scores_as_plain_c)
{
    if (!kernels_avx512())
        skip();
    compare_along_games(weights_built_in(), kernels_avx512(), &kernels_portable);
}

TEST(the_largest_weights_overflow_no_kernel)
{
    struct sums full;
    const struct sums none = {0};
    for (int unit = 0; unit < WIDTH_1; unit++)
        full.at[unit] = 100 * UNIT_1;

    /* Each unit of the second layer comes to a half, if none of its products is cut short. */
    struct network *network = memory_alloc_aligned(sizeof *network);
    for (int sign = -1; sign <= 1; sign += 2) {
        memset(network->weights_2, sign * WEIGHT_2, sizeof network->weights_2);
        for (int unit = 0; unit < WIDTH_2; unit++)
            network->biases_2[unit] = UNIT_1 * WEIGHT_2 / 2 - sign * WIDTH_1 * UNIT_1 * WEIGHT_2;
        network->weights_3[0][0][0] = WEIGHT_3;
        network->weights_out[0] = -8 * WEIGHT_OUT;
        const struct kernels *all[] = {&kernels_portable, kernels_avx2(), kernels_avx512()};
        for (size_t i = 0; i < COUNT_OF(all); i++)
            if (all[i])
                assert_int_equal(all[i]->score(network, &full, &none, &none), -4 * SCORE_UNIT);
    }
    free(network);
}

TEST(the_network_prefers_the_centre_to_an_edge_board)
{
    struct position centre = position_after("ultimate", "e5");
    struct position edge = position_after("ultimate", "e2");
    int after_centre = score_afresh(weights_built_in(), &kernels_portable, &centre.state.ultimate);
    int after_edge = score_afresh(weights_built_in(), &kernels_portable, &edge.state.ultimate);
    assert_true(after_centre < 0);
    assert_true(after_centre < after_edge);
}

TEST(a_move_is_known_by_its_two_boards_and_its_history_has_a_limit)
{
    static struct move_history history;
    struct ultimate game = ultimate_start(MARK_X);
    ultimate_move_t move = ultimate_move(4, 2);
    int16_t *entry = move_history_entry(&history, &game, move);
    game.marks[MARK_O][7] = 1;
    assert_ptr_equal(move_history_entry(&history, &game, move), entry);
    game.marks[MARK_O][2] = 1;
    assert_ptr_not_equal(move_history_entry(&history, &game, move), entry);

    for (int i = 0; i < 100; i++)
        move_history_nudge(entry, 3000);
    assert_in_range(*entry, MOVE_HISTORY_LIMIT * 9 / 10, MOVE_HISTORY_LIMIT);
}

TEST(a_correction_follows_the_errors_for_one_side_within_a_limit_and_fades)
{
    struct correction correction = {0};
    struct ultimate game = random_ultimate(&(struct rng){1}, 20).state.ultimate;
    struct ultimate other_side = game;
    other_side.turn = !game.turn;
    for (int i = 0; i < 50; i++)
        correction_learn(&correction, &game, -60 - correction_of(&correction, &game), 8);
    assert_in_range(-correction_of(&correction, &game), 50, 60);
    assert_int_equal(correction_of(&correction, &other_side), 0);

    for (int i = 0; i < 1000; i++)
        correction_learn(&correction, &game, 30000, 100);
    assert_in_range(correction_of(&correction, &game), 150, 200);
    for (int i = 0; i < 30; i++)
        correction_fade(&correction);
    assert_int_equal(correction_of(&correction, &game), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_kept_up_move_by_move_equal_those_worked_out_afresh),
        cmocka_unit_test(avx2_gives_the_same_scores_as_plain_c),
        cmocka_unit_test(avx512_gives_the_same_scores_as_plain_c),
        cmocka_unit_test(the_largest_weights_overflow_no_kernel),
        cmocka_unit_test(the_network_prefers_the_centre_to_an_edge_board),
        cmocka_unit_test(a_move_is_known_by_its_two_boards_and_its_history_has_a_limit),
        cmocka_unit_test(a_correction_follows_the_errors_for_one_side_within_a_limit_and_fades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

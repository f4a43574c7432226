/* The best few moves of a position, against a plain minimax and against known scores. */
#include "analysis/variations.h"

#include "cases.h"
#include "positions.h"

struct found {
    struct analysis analysis;
    struct variations variations;
};

static struct found find(const struct position *position, int count, struct search_limits limits)
{
    struct found found = {0};
    struct searcher *searcher = searcher_create();
    variations_find(searcher, position, &limits, count, &found.analysis, &found.variations);
    searcher_destroy(searcher);
    return found;
}

static struct search_limits by_nodes(uint64_t nodes)
{
    return (struct search_limits){.nodes = nodes};
}

enum {
    WON = 1000
};

/* For the side that has just moved: WON less the further plies of a win, the negation for a loss.
 */
static int minimax(const struct position *position)
{
    if (position->outcome.ending != ENDING_NONE) {
        enum mark winner = position->outcome.winner;
        return winner == MARK_NONE ? 0 : winner == position_turn(position) ? -WON : WON;
    }
    struct cells legal;
    position_legal_moves(position, &legal);
    int best = -WON;
    for (int i = 0; i < legal.count; i++) {
        struct position after = *position;
        position_play_legal(&after, legal.at[i]);
        int score = minimax(&after);
        best = MAX(best, score);
    }
    return best > 0 ? 1 - best : best < 0 ? -1 - best : 0;
}

static int score_of(const struct variation *variation)
{
    return (int)proof_value(variation->proven) * (WON + 1 - variation->plies);
}

/* What holds of every answer, whatever the budget. */
static void check_shape(const struct position *position, int count, const struct found *found)
{
    const struct variations *variations = &found->variations;
    struct cells legal;
    position_legal_moves(position, &legal);
    assert_int_equal(variations->count, MIN(count, legal.count));
    assert_int_equal(found->analysis.best, variations->at[0].line.at[0]);
    assert_true(found->analysis.value == variations->at[0].value);
    assert_true(!found->analysis.proven || found->analysis.proven == variations->at[0].proven);

    struct cells seen = {0};
    for (const struct variation *it = variations->at; it < variations->at + variations->count;
         it++) {
        assert_false(cells_contain(&seen, it->line.at[0]));
        seen.at[seen.count++] = it->line.at[0];
        assert_true(it == variations->at || it->value <= it[-1].value);
        assert_true(it->proven ? it->value == proof_value(it->proven) : it->value * it->value < 1);

        struct position game = *position;
        for (int ply = 0; ply < it->line.count; ply++)
            assert_int_equal(position_play(&game, it->line.at[ply]), OK);
        if (it->plies == 0)
            continue;
        assert_in_range(it->line.count, 1, it->plies);
        bool wins = game.outcome.winner == position_turn(position);
        assert_int_equal(game.outcome.winner != MARK_NONE, it->line.count == it->plies);
        assert_int_equal(wins, it->line.count == it->plies && it->proven == PROOF_WIN);
    }
}

TEST(every_mode_lists_its_moves_in_order_and_repeats_them)
{
    struct rng rng = {1};
    struct mode mode;
    for (int i = 0; sample_mode(i, &mode); i++) {
        struct position position;
        position_start(&position, mode, i % 2 ? MARK_O : MARK_X);
        prolong(&position, MIN(mode_cell_count(mode) / 4, mode.connect > 3 ? 20 : 3), &rng);
        int count = 1 + i % MAX_VARIATIONS;
        struct found found = find(&position, count, by_nodes(20000));
        check_shape(&position, count, &found);

        struct found again = find(&position, count, by_nodes(20000));
        assert_int_equal(again.analysis.nodes, found.analysis.nodes);
        for (int j = 0; j < found.variations.count; j++) {
            assert_int_equal(again.variations.at[j].line.at[0], found.variations.at[j].line.at[0]);
            assert_true(again.variations.at[j].value == found.variations.at[j].value);
        }
    }
}

TEST(a_search_that_is_stopped_at_once_still_lists_the_win)
{
    atomic_bool stop = true;
    struct position position = position_after("gomoku", "h8 g8 i8 a1 j8 a3 k8 a5");
    struct found found =
        find(&position, 5, (struct search_limits){.nodes = UINT64_MAX, .stop = &stop});
    check_shape(&position, 5, &found);
    assert_int_equal(found.analysis.best, cell_named(&position, "l8"));
    assert_int_equal(found.variations.at[0].plies, 1);

    position = position_after("gravity", "d d e e");
    found = find(&position, 7, (struct search_limits){.nodes = UINT64_MAX, .stop = &stop});
    assert_int_equal(found.variations.at[0].plies, 3);
    assert_int_equal(found.variations.at[1].plies, 3);
}

TEST(endgames_have_the_results_and_lengths_of_a_plain_minimax)
{
    static const struct {
        const char *mode;
        int ply;
    } endgames[] = {{"classic", 2},     {"classic", 3},       {"misere", 2},  {"grid-4x3-3", 4},
                    {"exact-4x3-3", 4}, {"gravity-4x4-3", 6}, {"gravity", 34}};
    struct rng rng = {2};
    int longest = 0;
    for (size_t i = 0; i < 4 * COUNT_OF(endgames); i++) {
        struct position position = position_after(endgames[i / 4].mode, "");
        prolong(&position, endgames[i / 4].ply, &rng);
        struct found found = find(&position, MAX_VARIATIONS, by_nodes(5000000));
        check_shape(&position, MAX_VARIATIONS, &found);
        for (int j = 0; j < found.variations.count; j++) {
            const struct variation *variation = &found.variations.at[j];
            struct position after = position;
            position_play_legal(&after, variation->line.at[0]);
            assert_int_not_equal(variation->proven, PROOF_NONE);
            assert_int_equal(score_of(variation), minimax(&after));
            assert_true(j == 0 || score_of(variation) <= score_of(variation - 1));
            longest = MAX(longest, variation->plies);
        }
    }
    assert_true(longest >= 7);
}

TEST(a_lost_position_lists_its_longest_defences_first)
{
    /* X has two open threes. O can only put off the end with a four, at d1 or e1. */
    struct position position = position_after("gomoku", "h8 a1 i8 b1 j9 c1 j10 o15 j8");
    struct found found = find(&position, 3, by_nodes(5000000));
    check_shape(&position, 3, &found);
    const struct variation *lines = found.variations.at;
    assert_int_equal(found.analysis.proven, PROOF_LOSS);
    assert_int_equal(lines[0].line.at[0] + lines[1].line.at[0],
                     cell_named(&position, "d1") + cell_named(&position, "e1"));
    assert_int_equal(lines[1].plies, 6);
    assert_int_equal(lines[2].plies, 4);
}

/* Our own scores are only signs. Pascal Pons's are 22 less the discs that the winner needs. */
TEST(no_length_in_gravity_contradicts_a_known_score)
{
    int measured = 0;
    struct searcher *searcher = searcher_create();
    struct cases cases = cases_open("gravity-scores.tsv");
    while (cases_next(&cases)) {
        struct position position = position_after("gravity", "");
        for (const char *column = cases_text(&cases, "columns"); *column; column++)
            position_play_legal(&position,
                                cell_named(&position, (char[]){(char)(*column - '1' + 'a'), 0}));

        struct found found = {0};
        struct search_limits limits = by_nodes(20000);
        variations_find(searcher, &position, &limits, 7, &found.analysis, &found.variations);
        int score = (int)cases_number(&cases, "score");
        if (found.analysis.proven)
            assert_int_equal(proof_value(found.analysis.proven), (score > 0) - (score < 0));

        const struct variation *best = &found.variations.at[0];
        if (best->plies == 0)
            continue;
        int left_over = 22 - (position.moves.count + best->plies + 1) / 2;
        if (cases.is_outside)
            assert_int_equal(left_over, abs(score));
        measured++;
    }
    searcher_destroy(searcher);
    assert_true(measured >= 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_lists_its_moves_in_order_and_repeats_them),
        cmocka_unit_test(a_search_that_is_stopped_at_once_still_lists_the_win),
        cmocka_unit_test(endgames_have_the_results_and_lengths_of_a_plain_minimax),
        cmocka_unit_test(a_lost_position_lists_its_longest_defences_first),
        cmocka_unit_test(no_length_in_gravity_contradicts_a_known_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

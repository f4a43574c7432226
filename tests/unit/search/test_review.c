/* Reviews: the verdicts that follow from findings, and the findings that the engines give. */
#include "review/reviewer.h"

#include <stdlib.h>

#include "base/secrets/secret.h"
#include "positions.h"

#define SLOW_LOSS                                                                                  \
    "a8 b4 e3 f8 h4 d2 c6 g7 a3 c8 g4 b3 e7 d3 a7 b2 d6 c9 i9 h7 e2 f5 i4 h1 e1 c7 h2 f4 i1 g1 "   \
    "a2 a5 c4 g2 c5 f6 h9 e9 d9 g3"

static struct review started(const struct position *game, int opening_plies)
{
    struct review review;
    assert_int_equal(review_start(&review, game, opening_plies), OK);
    return review;
}

static struct review reviewed(struct position game, int opening_plies)
{
    struct review review = started(&game, opening_plies);
    while (!review_is_finished(&review))
        reviewer_step(&review);
    return review;
}

static enum move_verdict verdict_at(const struct review *review, int ply)
{
    return review_verdict(review, ply, review_turning_point(review));
}

/* A letter for each: opening, best, sound, missed win (*), mistake (?) and blunder (!). */
static void assert_verdicts(const struct review *review, const char *expected)
{
    char letters[MAX_CELLS + 1] = "";
    for (int ply = 0; ply < review->game.moves.count; ply++)
        letters[ply] = "obs*?!"[verdict_at(review, ply)];
    assert_string_equal(letters, expected);
}

/* A review of six classic moves that X loses, from made-up values for X. No move was the best. */
static struct review with_values(const int values[static 7])
{
    struct position game = position_after("classic", "a1 b2 c3 a3 b1 c1");
    struct review review = started(&game, 0);
    review.done = game.moves.count;
    for (int ply = 0; ply <= game.moves.count; ply++) {
        int value = ply % 2 == 0 ? values[ply] : -values[ply];
        enum proof end = value > 0 ? PROOF_WIN : PROOF_LOSS;
        review.findings[ply] = (struct finding){
            .worth = {value, abs(value) == VALUE_WON ? end : PROOF_NONE},
            .line_count = 1,
            .line = {cell_named(&game, "c2")},
        };
    }
    return review;
}

TEST(verdicts_and_the_turning_point_follow_from_the_values)
{
    static const struct {
        int values[7];
        int turning_point;
        const char *verdicts;
    } cases[] = {
        /* A slide with no large step still has its worst one marked. */
        {{-290, -500, -500, -780, -780, -1000, -1000}, 2, "ss?sss"},
        /* An earlier and larger fault was forgiven, so it did not decide the game. */
        {{0, -900, 0, -500, -600, -1000, -1000}, 2, "!!?s?s"},
        /* The proof comes later than the damage. */
        {{0, -900, -900, -950, -950, -1000, -1000}, 0, "!sssss"},
        /* Giving up a win is a miss only while it does not lose. */
        {{1000, 0, 1000, -400, 0, -1000, -1000}, 4, "*!!?!s"},
        /* Lost from the start: the last move that was not the best defence. */
        {{-1000, -1000, -1000, -1000, -1000, -1000, -1000}, 4, "ssss?s"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct review review = with_values(cases[i].values);
        assert_int_equal(review_turning_point(&review), cases[i].turning_point);
        assert_verdicts(&review, cases[i].verdicts);
    }
}

TEST(a_move_that_is_nearly_as_bad_as_the_turning_point_is_no_answer_to_it)
{
    struct review review = with_values((int[]){-290, -500, -500, -780, -780, -1000, -1000});
    cell_t other = cell_named(&review.game, "a2");
    assert_int_equal(review_verdict_instead(&review, 2, other, (struct worth){.value = -700}),
                     VERDICT_MISTAKE);
    assert_int_equal(review_verdict_instead(&review, 2, other, (struct worth){.value = -600}),
                     VERDICT_SOUND);
    assert_int_equal(review_verdict_instead(&review, 0, other, (struct worth){.value = -500}),
                     VERDICT_SOUND);
}

TEST(a_proof_that_no_search_can_see_is_not_held_against_an_estimate)
{
    struct review review = with_values((int[]){1000, 100, 100, -900, -900, -1000, -1000});
    assert_int_equal(verdict_at(&review, 0), VERDICT_MISS);
    review.findings[0].unseen = 800;
    assert_int_equal(verdict_at(&review, 0), VERDICT_SOUND);
    review.findings[1].worth = (struct worth){0, PROOF_DRAW};
    assert_int_equal(verdict_at(&review, 0), VERDICT_MISS);
}

TEST(a_move_that_loses_is_a_blunder_and_not_a_missed_win)
{
    struct review review = reviewed(position_after("classic", "a1 b2 c3 a3 b1 c1"), 0);
    assert_int_equal(review_turning_point(&review), 4);
    assert_int_equal(verdict_at(&review, 4), VERDICT_BLUNDER);
    assert_int_equal(review.findings[4].worth.proven, PROOF_WIN);
    assert_int_equal(review.findings[4].line[0], cell_named(&review.game, "c1"));
    assert_int_equal(review_move_worth(&review, 4).proven, PROOF_LOSS);
}

TEST(a_game_that_nobody_lost_on_the_board_has_no_turning_point)
{
    const char *games[] = {"b2 a1 a2 c2 b1 b3 a3 c1 c3", "b2 a2 a1"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        struct review review = reviewed(position_after("classic", games[i]), 0);
        assert_int_equal(review_turning_point(&review), NO_TURNING_POINT);
        assert_int_equal(verdict_at(&review, 1) == VERDICT_BLUNDER, i == 1);
    }
}

TEST(the_moves_of_an_opening_are_never_blamed)
{
    struct position game = position_after("classic", "b2 a2 a1 b3 c3");
    struct review whole = reviewed(game, 0);
    assert_int_equal(review_turning_point(&whole), 1);

    /* Even an opening that is said to hold them leaves the last two moves to be judged. */
    for (int plies = 3; plies <= 5; plies++) {
        struct review review = reviewed(game, plies);
        assert_verdicts(&review, "ooo?b");
        assert_string_not_equal(review.id, whole.id);
    }
}

TEST(a_slow_loss_has_a_mistake_and_any_thread_or_process_finds_the_same)
{
    struct position game = position_after("ultimate", SLOW_LOSS);
    struct review review = reviewed(game, 0);
    int point = review_turning_point(&review);
    assert_in_range(point, 14, 24);
    assert_int_equal(position_mover(&game, point), MARK_X);
    assert_true(verdict_at(&review, point) >= VERDICT_MISTAKE);
    for (int ply = 30; ply < game.moves.count; ply += 2)
        assert_int_equal(review.findings[ply].worth.proven, PROOF_LOSS);

    /* Other work comes between the steps, and only the review itself is carried over. */
    struct review again = started(&game, 0);
    int steps = 0;
    for (; !review_is_finished(&again); steps++) {
        reviewer_step(&again);
        (void)reviewed(position_after("classic", "b2"), 0);
    }
    assert_true(steps > 1);
    for (int ply = 0; ply <= game.moves.count; ply++) {
        const struct finding *first = &review.findings[ply];
        assert_int_equal(again.findings[ply].worth.value, first->worth.value);
        assert_memory_equal(again.findings[ply].line, first->line, sizeof first->line);
    }
}

static void assert_is_sound(const struct review *review, int ply)
{
    const struct finding *finding = &review->findings[ply];
    struct position position = review->game;
    position_rewind(&position, ply);
    assert_true(finding->line_count > 0);
    for (int i = 0; i < finding->line_count; i++)
        assert_int_equal(position_play(&position, finding->line[i]), OK);

    bool is_decided = finding->worth.proven == PROOF_WIN || finding->worth.proven == PROOF_LOSS;
    assert_int_equal(abs(finding->worth.value) == VALUE_WON, is_decided);
    struct worth next = review->findings[ply + 1].worth;
    if (next.proven == PROOF_LOSS)
        assert_int_equal(finding->worth.proven, PROOF_WIN);
    if (next.proven == PROOF_WIN) {
        assert_int_not_equal(verdict_at(review, ply), VERDICT_MISS);
        if (verdict_at(review, ply) == VERDICT_BEST)
            assert_int_equal(finding->worth.proven, PROOF_LOSS);
    }
}

/* Games are kept short by a bot that takes its wins, since every move costs a search. */
static struct position lost_game(struct searcher *searcher, struct mode mode, enum mark first)
{
    struct rng rng = {mode_cell_count(mode)};
    struct position game;
    do {
        position_start(&game, mode, first);
        while (game.outcome.ending == ENDING_NONE) {
            struct search_limits limits = {.nodes = 1000};
            if (position_turn(&game) == MARK_X)
                position_play_random(&game, &rng);
            else
                position_play_legal(&game, search_choose(searcher, &game, 4, 1, &limits));
        }
    } while (game.outcome.winner == MARK_NONE);
    return game;
}

TEST(in_every_mode_a_lost_game_turns_on_a_mistake_of_the_loser)
{
    struct searcher *searcher = searcher_create();
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++) {
        struct position game = lost_game(searcher, mode, i % 2 == 0 ? MARK_X : MARK_O);
        struct review review = reviewed(game, 0);
        int point = review_turning_point(&review);
        assert_in_range(point, 0, game.moves.count - 1);
        assert_int_equal(position_mover(&game, point), mark_other(game.outcome.winner));
        assert_true(verdict_at(&review, point) >= VERDICT_MISTAKE);
        for (int ply = 0; ply < game.moves.count; ply++)
            assert_is_sound(&review, ply);
    }
    searcher_destroy(searcher);
}

int main(void)
{
    if (!secret_init())
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_and_the_turning_point_follow_from_the_values),
        cmocka_unit_test(a_move_that_is_nearly_as_bad_as_the_turning_point_is_no_answer_to_it),
        cmocka_unit_test(a_proof_that_no_search_can_see_is_not_held_against_an_estimate),
        cmocka_unit_test(a_move_that_loses_is_a_blunder_and_not_a_missed_win),
        cmocka_unit_test(a_game_that_nobody_lost_on_the_board_has_no_turning_point),
        cmocka_unit_test(the_moves_of_an_opening_are_never_blamed),
        cmocka_unit_test(a_slow_loss_has_a_mistake_and_any_thread_or_process_finds_the_same),
        cmocka_unit_test(in_every_mode_a_lost_game_turns_on_a_mistake_of_the_loser),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

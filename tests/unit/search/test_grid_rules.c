/* The grid engine under the exact, renju and caro rules, checked by the rules alone. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "positions.h"
#include "search/grid/pvs.h"
#include "search/swap2.h"

enum {
    MEMO_SIZE = 1 << 18,
    ROUNDS = 1, /* raise it for a longer check */
};

static const enum proof proofs[] = {PROOF_LOSS, PROOF_DRAW, PROOF_WIN};

/* Exhaustive search, for one mode. */
struct oracle {
    uint64_t keys[MEMO_SIZE];
    int8_t values[MEMO_SIZE];
};

static struct position after(const struct position *position, cell_t move)
{
    struct position next = *position;
    assert_int_equal(position_play(&next, move), OK);
    return next;
}

/* 1, 0 or -1, for the side to move. */
static int true_value(struct oracle *oracle, const struct position *position)
{
    if (position->outcome.ending != ENDING_NONE)
        return position->outcome.winner == MARK_NONE ? 0 : -1;
    uint64_t key = 1;
    for (int ply = 0; ply < position->moves.count; ply++)
        key ^= rng_next(&(struct rng){2U * position->moves.at[ply] + ply % 2});
    if (oracle->keys[key % MEMO_SIZE] == key)
        return oracle->values[key % MEMO_SIZE];

    struct cells legal;
    position_legal_moves(position, &legal);
    int best = -1;
    for (int i = 0; i < legal.count && best < 1; i++) {
        struct position next = after(position, legal.at[i]);
        int value = -true_value(oracle, &next);
        best = MAX(best, value);
    }
    oracle->keys[key % MEMO_SIZE] = key;
    oracle->values[key % MEMO_SIZE] = (int8_t)best;
    return best;
}

static bool is_in_patch(struct mode mode, int cell, int side)
{
    int column = cell % mode.width - (mode.width - side) / 2;
    int row = cell / mode.width - (mode.height - side) / 2;
    return column >= 0 && column < side && row >= 0 && row < side;
}

/* Random marks and gaps in the middle. The rest is filled with a pattern that has no line. */
static bool try_endgame(struct mode mode, int empty, struct rng *rng, struct position *position)
{
    const int patch = 7;
    int cells = mode_cell_count(mode);
    uint8_t marks[MAX_CELLS] = {0};
    uint32_t x_percent = cells > patch * patch * 2 ? 35 + rng_below(rng, 40) : 50;
    int lead = 0;
    for (int cell = 0; cell < cells; cell++)
        marks[cell] = is_in_patch(mode, cell, patch)
                          ? rng_below(rng, 100) >= x_percent
                          : (cell % mode.width / 2 + cell / mode.width) % 2;
    for (int left = empty; left > 0;) {
        uint32_t cell = rng_below(rng, (uint32_t)cells);
        if (is_in_patch(mode, (int)cell, patch) && marks[cell] != MARK_NONE) {
            marks[cell] = MARK_NONE;
            left--;
        }
    }
    for (int cell = 0; cell < cells; cell++)
        lead += (marks[cell] == MARK_X) - (marks[cell] == MARK_O);
    while (lead != 0 && lead != 1) {
        uint8_t *mark = &marks[rng_below(rng, (uint32_t)cells)];
        if (*mark == (lead > 0 ? MARK_X : MARK_O)) {
            *mark = (uint8_t)mark_other(*mark);
            lead += lead > 0 ? -2 : 2;
        }
    }
    struct cells moves = {.count = cells - empty};
    int placed[2] = {0};
    for (int cell = 0; cell < cells; cell++)
        if (marks[cell] != MARK_NONE)
            moves.at[2 * placed[marks[cell]]++ + marks[cell]] = (cell_t)cell;
    position_start(position, mode, MARK_X);
    grid_set_up(position, &moves);
    return position->outcome.ending == ENDING_NONE;
}

/* One in which the side to move cannot win at once, and seldom faces a five. `pvs` holds it. */
static struct position random_endgame(struct pvs *pvs, struct mode mode, int empty, struct rng *rng)
{
    for (;;) {
        struct position position;
        if (!try_endgame(mode, empty, rng, &position))
            continue;
        pvs_load(pvs, &position, eval_networks(mode, true));
        enum mark mover = pvs->field.turn;
        bool faces_five = field_threats(&pvs->field, mark_other(mover), THREAT_FIVE);
        if (!field_threats(&pvs->field, mover, THREAT_FIVE) &&
            (!faces_five || rng_below(rng, 8) == 0))
            return position;
    }
}

/* Returns whether the pruned search, with no help from the solver, claimed a proof. */
static bool check_pruned_search(struct pvs *pvs, struct oracle *oracle,
                                const struct position *position)
{
    struct budget budget = budget_start(&(struct search_limits){.nodes = 3000});
    struct pvs_result result = pvs_search(pvs, &(struct pvs_request){.depth = MAX_DEPTH}, &budget);
    struct position next = after(position, result.move);
    if (score_is_proven(result.score))
        assert_int_equal(true_value(oracle, &next), result.score > 0 ? -1 : 1);
    if (score_is_proven(result.score) && result.score < 0)
        assert_int_equal(true_value(oracle, position), -1);
    return score_is_proven(result.score);
}

/* Returns how many of them were draws. */
static int check_endgames(struct searcher *searcher, struct pvs *pvs, struct mode mode)
{
    struct oracle *oracle = memory_alloc(sizeof *oracle);
    struct rng rng = {mode.width};
    int seen[3] = {0};
    int claims = 0;
    for (int round = 0; round < 60 * ROUNDS; round++) {
        struct position position = random_endgame(pvs, mode, 6 + round % 4, &rng);
        int value = true_value(oracle, &position);
        struct analysis analysis;
        search_analyse(searcher, &position, &(struct search_limits){.nodes = 100000}, &analysis);
        assert_int_equal(analysis.proven, proofs[value + 1]);
        struct position next = after(&position, analysis.best);
        assert_int_equal(true_value(oracle, &next), -value);
        for (int i = 1; i < analysis.line.count; i++)
            next = after(&next, analysis.line.at[i]);
        claims += check_pruned_search(pvs, oracle, &position);
        seen[value + 1]++;
    }
    assert_true(seen[0] > 0 && seen[2] > 0 && claims > 0);
    free(oracle);
    return seen[1];
}

TEST(endgames_are_proven_as_exhaustive_search_finds_them)
{
    static const char *const modes[] = {"exact-4x4-3", "exact-6x3-3", "exact-5x5-4", "exact-7x5-4",
                                        "renju"};
    struct searcher *searcher = searcher_create();
    struct pvs *pvs = pvs_create();
    int draws = 0;
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        draws += check_endgames(searcher, pvs, mode_named(modes[i]));
    /* Nearly every five is closed on a full caro board, so its rule is tried on small ones. */
    uint8_t caro = mode_named("caro").family;
    draws += check_endgames(searcher, pvs, (struct mode){caro, 6, 3, 1, 3});
    draws += check_endgames(searcher, pvs, (struct mode){caro, 7, 5, 1, 4});
    assert_true(draws > 50);
    pvs_destroy(pvs);
    searcher_destroy(searcher);
}

TEST(small_exact_boards_are_solved_from_the_start)
{
    static const char *const modes[] = {"exact-3x3-3", "exact-4x3-3", "exact-5x3-3", "exact-4x3-4"};
    struct searcher *searcher = searcher_create();
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct oracle *oracle = memory_alloc(sizeof *oracle);
        struct position position = position_after(modes[i], "");
        struct analysis analysis;
        search_analyse(searcher, &position, &(struct search_limits){.nodes = 1000000}, &analysis);
        assert_int_equal(analysis.proven, proofs[true_value(oracle, &position) + 1]);
        free(oracle);
    }
    searcher_destroy(searcher);
}

static struct forced_win find_forced_win(struct pvs *pvs)
{
    struct budget budget = budget_start(&(struct search_limits){.nodes = 20000});
    return threats_all_fours(&pvs->field, &pvs->refutations, &budget);
}

/* Plays the engine's forced win against every legal defence, with the rules as the judge. */
static void assert_wins(struct pvs *pvs, const struct position *position, int most_plies)
{
    struct forced_win win = find_forced_win(pvs);
    assert_in_range(win.plies, 1, most_plies);
    struct position attacked = after(position, win.move);
    if (attacked.outcome.ending != ENDING_NONE) {
        assert_int_equal(attacked.outcome.winner, position_turn(position));
        return;
    }
    field_play(&pvs->field, win.move);
    struct cells defences;
    position_legal_moves(&attacked, &defences);
    for (int i = 0; i < defences.count; i++) {
        struct position defended = after(&attacked, defences.at[i]);
        assert_int_equal(defended.outcome.ending, ENDING_NONE);
        field_play(&pvs->field, defences.at[i]);
        assert_wins(pvs, &defended, MAX_CELLS);
        field_undo(&pvs->field);
    }
    field_undo(&pvs->field);
}

/* A few of the moves that the search would skip, which must all lose. */
static void assert_skipped_moves_lose(struct pvs *pvs, const struct position *position)
{
    struct cell_set sound = threats_sound_moves(&pvs->field);
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        if (set_has(&sound, legal.at[i]))
            continue;
        struct position next = after(position, legal.at[i]);
        field_play(&pvs->field, legal.at[i]);
        if (is_in_patch(position->mode, legal.at[i], 9))
            assert_wins(pvs, &next, 3);
        field_undo(&pvs->field);
    }
}

static void assert_allows_the_legal_moves(const struct field *field,
                                          const struct position *position)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int cell = 0; cell < field->cell_count; cell++)
        if (set_has(&field->empty, (cell_t)cell))
            assert_int_equal(field_allows(field, field->turn, (cell_t)cell),
                             cells_contain(&legal, (cell_t)cell));
}

/* A crowded middle on an open board, where neither side can win at once. */
static struct position random_fight(struct pvs *pvs, const char *mode, struct rng *rng)
{
    struct position position = position_after(mode, "");
    position_start(&position, position.mode, rng_below(rng, 2) ? MARK_X : MARK_O);
    pvs_load(pvs, &position, eval_networks(position.mode, true));
    for (uint32_t tries = 60 + rng_below(rng, 140); tries > 0; tries--) {
        cell_t cell = (cell_t)rng_below(rng, (uint32_t)pvs->field.cell_count);
        struct position next = position;
        if (!is_in_patch(position.mode, cell, 8) || position_play(&next, cell) != OK)
            continue;
        field_play(&pvs->field, cell);
        if (field_threats(&pvs->field, position_turn(&position), THREAT_FIVE))
            field_undo(&pvs->field);
        else
            position = next;
    }
    return position;
}

TEST(forced_wins_on_an_open_board_beat_every_defence)
{
    static const char *const modes[] = {"standard", "renju", "caro"};
    struct pvs *pvs = pvs_create();
    struct rng rng = {1};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        for (int wins = 0, defences = 0; wins < 20 * ROUNDS || defences < 3 * ROUNDS;) {
            struct position position = random_fight(pvs, modes[i], &rng);
            assert_allows_the_legal_moves(&pvs->field, &position);
            if (find_forced_win(pvs).plies > 3 && wins++ < 20 * ROUNDS)
                assert_wins(pvs, &position, MAX_CELLS);
            if (field_threats(&pvs->field, mark_other(pvs->field.turn), THREAT_OPEN_FOUR) &&
                defences++ < 3 * ROUNDS)
                assert_skipped_moves_lose(pvs, &position);
        }
    }
    pvs_destroy(pvs);
}

static struct analysis analyse(const char *mode, const char *moves)
{
    struct searcher *searcher = searcher_create();
    struct position position = position_after(mode, moves);
    struct analysis analysis;
    search_analyse(searcher, &position, &(struct search_limits){.nodes = 3000}, &analysis);
    searcher_destroy(searcher);
    return analysis;
}

/* O has d4 e5 f6 against c3, so g7 makes a four that only h8 blocks. X has two twos through h8. */
#define FOUL_TRAP "c3 d4 f8 e5 g8 f6 h9 a15 h10 "

TEST(forcing_a_foul_is_a_proven_win_in_renju_alone)
{
    struct position position = position_after("renju", FOUL_TRAP);
    struct analysis analysis = analyse("renju", FOUL_TRAP);
    assert_int_equal(analysis.proven, PROOF_WIN);
    assert_int_equal(analysis.best, cell_named(&position, "g7"));
    for (int i = 0; i < analysis.line.count; i++)
        position = after(&position, analysis.line.at[i]);
    assert_int_equal(position.outcome.winner, MARK_O);
    assert_int_not_equal(analyse("standard", FOUL_TRAP).proven, PROOF_WIN);
}

TEST(when_the_only_block_is_forbidden_every_level_answers_at_once_with_a_legal_move)
{
    struct searcher *searcher = searcher_create();
    const struct position position = position_after("renju", FOUL_TRAP "g7");
    for (int level = MIN_LEVEL; level <= MAX_LEVEL; level++)
        after(&position, search_choose(searcher, &position, level, 1, &(struct search_limits){0}));
    searcher_destroy(searcher);
    struct analysis analysis = analyse("renju", FOUL_TRAP "g7");
    assert_int_equal(analysis.proven, PROOF_LOSS);
    assert_true(analysis.nodes < 10);
}

TEST(in_caro_one_mark_stops_an_open_four_that_has_a_block_behind_it)
{
    const char *moves = "d8 b8 e8 a1 f8 a15 g8";
    const struct position position = position_after("caro", moves);
    struct analysis analysis = analyse("caro", moves);
    assert_int_equal(analysis.best, cell_named(&position, "h8"));
    assert_int_equal(analysis.proven, PROOF_NONE);
    assert_int_equal(analyse("standard", moves).proven, PROOF_LOSS);
}

static struct position open_swap2(struct searcher *searcher, const char *mode, int marks, int level,
                                  struct rng *rng)
{
    const struct search_limits limits = {.nodes = 20000};
    struct position position = position_after(mode, "");
    while (position.moves.count < marks)
        position =
            after(&position, swap2_place(searcher, &position, level, rng_next(rng), &limits));
    return position;
}

TEST(swap2_openings_are_nearer_to_even_than_random_ones)
{
    struct searcher *searcher = searcher_create();
    struct rng rng = {1};
    double imbalances[2] = {0};
    for (int round = 0; round < 16; round++) {
        int marks = round % 2 ? SWAP2_FIRST_MARKS : SWAP2_ALL_MARKS;
        struct position positions[2] = {open_swap2(searcher, "gomoku", marks, MAX_LEVEL, &rng),
                                        position_after("gomoku", "")};
        prolong(&positions[1], marks, &rng);
        for (int i = 0; i < 2; i++) {
            struct analysis analysis;
            search_analyse(searcher, &positions[i], &(struct search_limits){.nodes = 10000},
                           &analysis);
            imbalances[i] += fabs(analysis.value);
        }
    }
    assert_true(imbalances[0] < imbalances[1] / 2);
    searcher_destroy(searcher);
}

TEST(every_level_opens_swap2_on_any_board_and_takes_a_side_that_is_far_ahead)
{
    static const char *const modes[] = {"grid-5x3-5", "grid-3x20-5", "renju"};
    const struct search_limits limits = {.nodes = 5000};
    const struct position first_leads = position_after("standard", "h8 a1 i8 a15 h9");
    const struct position second_leads = position_after("standard", "a1 h8 a15 i8 o1");
    struct searcher *searcher = searcher_create();
    struct rng rng = {2};
    for (int level = MIN_LEVEL; level <= MAX_LEVEL; level++) {
        for (size_t i = 0; i < COUNT_OF(modes); i++) {
            struct position position = open_swap2(searcher, modes[i], SWAP2_ALL_MARKS, level, &rng);
            assert_int_not_equal(swap2_choose(searcher, &position, level, 1, &limits), SWAP2_MORE);
        }
        assert_int_equal(swap2_choose(searcher, &first_leads, level, rng_next(&rng), &limits),
                         SWAP2_FIRST);
        assert_int_equal(swap2_choose(searcher, &second_leads, level, rng_next(&rng), &limits),
                         SWAP2_SECOND);
    }
    searcher_destroy(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endgames_are_proven_as_exhaustive_search_finds_them),
        cmocka_unit_test(small_exact_boards_are_solved_from_the_start),
        cmocka_unit_test(forced_wins_on_an_open_board_beat_every_defence),
        cmocka_unit_test(forcing_a_foul_is_a_proven_win_in_renju_alone),
        cmocka_unit_test(
            when_the_only_block_is_forbidden_every_level_answers_at_once_with_a_legal_move),
        cmocka_unit_test(in_caro_one_mark_stops_an_open_four_that_has_a_block_behind_it),
        cmocka_unit_test(swap2_openings_are_nearer_to_even_than_random_ones),
        cmocka_unit_test(every_level_opens_swap2_on_any_board_and_takes_a_side_that_is_far_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

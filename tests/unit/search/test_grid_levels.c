/* How the six levels play on grids. Every search is bounded by nodes. */
#include "grid_games.h"

#include <string.h>

#include "search/search.h"

static const struct search_limits limits = {.nodes = 20000};

static cell_t choose(struct searcher *searcher, const struct position *position, int level,
                     struct rng *rng)
{
    return search_choose(searcher, position, level, rng_next(rng), &limits);
}

/* Plays every line against the bot. Returns its chance of losing if each reply is as likely. */
static double risk_of_loss(struct searcher *searcher, const struct position *position, int level,
                           enum mark bot, struct rng *rng)
{
    if (is_over(position))
        return position->outcome.winner == mark_other(bot);
    struct cells moves = {.count = 1};
    if (position_turn(position) == bot)
        moves.at[0] = choose(searcher, position, level, rng);
    else
        position_legal_moves(position, &moves);
    double risk = 0;
    for (int i = 0; i < moves.count; i++) {
        struct position next = position_after(position, moves.at[i]);
        risk += risk_of_loss(searcher, &next, level, bot, rng) / moves.count;
    }
    return risk;
}

/* A round has the bot on each side, with each side first. */
static double risk_at_3x3(int level, int rounds)
{
    struct searcher *searcher = searcher_create();
    struct rng rng = {1};
    double risk = 0;
    for (int game = 0; game < 4 * rounds; game++) {
        struct position position = position_of("classic", "");
        position_start(&position, position.mode, game / 2 % 2);
        risk += risk_of_loss(searcher, &position, level, game % 2, &rng);
    }
    searcher_destroy(searcher);
    return risk;
}

TEST(the_top_level_loses_no_line_of_play_at_3x3)
{
    assert_true(risk_at_3x3(MAX_LEVEL, 3) == 0);
}

TEST(at_3x3_the_low_levels_can_be_beaten_and_each_less_often)
{
    double first = risk_at_3x3(1, 30);
    double second = risk_at_3x3(2, 30);
    double third = risk_at_3x3(3, 30);
    assert_true(first > second && second > third && third > 0);
}

TEST(every_level_takes_a_win_before_it_blocks)
{
    struct searcher *searcher = searcher_create();
    struct position position = position_of("gomoku", "a1 h8 b2 i8 c3 j8 d4 k8");
    struct rng rng = {2};
    for (int round = 0; round < 10 * MAX_LEVEL; round++) {
        cell_t move = choose(searcher, &position, 1 + round % MAX_LEVEL, &rng);
        assert_int_equal(position_after(&position, move).outcome.winner, MARK_X);
    }
    searcher_destroy(searcher);
}

static int times_overlooked(struct searcher *searcher, const char *moves, const char *block)
{
    struct position position = position_of("gomoku", moves);
    cell_t cell;
    assert_int_equal(position_parse_move(&position, block, &cell), OK);
    struct rng rng = {3};
    int misses = 0;
    for (int round = 0; round < 200; round++)
        misses += choose(searcher, &position, MIN_LEVEL, &rng) != cell;
    return misses;
}

TEST(the_first_level_overlooks_some_fours_and_diagonals_most)
{
    struct searcher *searcher = searcher_create();
    int row = times_overlooked(searcher, "f8 e8 g8 a1 h8 o1 i8", "j8");
    int diagonal = times_overlooked(searcher, "f6 e5 g7 a15 h8 o1 i9", "j10");
    assert_true(row > 0 && row < diagonal && diagonal < 100);
    searcher_destroy(searcher);
}

static struct position play_game(struct searcher *searcher, struct position position,
                                 const int levels[static 2], int plies, struct rng *rng)
{
    while (!is_over(&position) && position.moves.count < plies) {
        int level = levels[position_turn(&position)];
        position = position_after(&position, choose(searcher, &position, level, rng));
    }
    return position;
}

TEST(each_level_scores_70_percent_against_the_one_below_in_gomoku)
{
    struct searcher *searcher = searcher_create();
    struct rng rng = {4};
    for (int level = MIN_LEVEL + 1; level <= MAX_LEVEL; level++) {
        int games = level < MAX_LEVEL ? 60 : 12;
        int half_points = 0;
        for (int game = 0; game < games; game++) {
            enum mark stronger = game % 2;
            int levels[2] = {level - 1, level - 1};
            levels[stronger] = level;
            struct position start = position_of("gomoku", "b2 c3 a4 c5");
            enum mark winner = play_game(searcher, start, levels, MAX_CELLS, &rng).outcome.winner;
            half_points += winner == MARK_NONE ? 1 : 2 * (winner == stronger);
        }
        assert_in_range(100 * half_points / (2 * games), 70, 100);
    }
    searcher_destroy(searcher);
}

TEST(games_vary_at_every_level)
{
    struct searcher *searcher = searcher_create();
    struct rng rng = {5};
    for (int round = 0; round < 2 * MAX_LEVEL; round++) {
        int levels[2] = {1 + round / 2, 1 + round / 2};
        struct position start = position_of(round % 2 ? "gomoku" : "classic", "");
        struct cells games[6];
        int repeats = 0;
        for (size_t game = 0; game < COUNT_OF(games); game++) {
            games[game] = play_game(searcher, start, levels, 5, &rng).moves;
            bool is_new = true;
            for (size_t earlier = 0; earlier < game; earlier++)
                is_new &= memcmp(games[game].at, games[earlier].at, 5 * sizeof(cell_t)) != 0;
            repeats += !is_new;
        }
        assert_in_range(repeats, 0, 2);
    }
    searcher_destroy(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_top_level_loses_no_line_of_play_at_3x3),
        cmocka_unit_test(at_3x3_the_low_levels_can_be_beaten_and_each_less_often),
        cmocka_unit_test(every_level_takes_a_win_before_it_blocks),
        cmocka_unit_test(the_first_level_overlooks_some_fours_and_diagonals_most),
        cmocka_unit_test(each_level_scores_70_percent_against_the_one_below_in_gomoku),
        cmocka_unit_test(games_vary_at_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "puzzle/maker/maker.h"

#include <stdlib.h>

#include "base/memory.h"
#include "puzzle/maker/puzzle_id.h"
#include "puzzle/maker/themes.h"
#include "puzzle/maker/vetting.h"
#include "puzzle/steps.h"
#include "search/search.h"

enum {
    TOP_LEVEL = 4,     /* that plays: stronger bots cost more, and leave fewer wins to find */
    BOT_NODES = 20000, /* for a move */
    LEAST_PLY = 8,
    MOST_PLY = 80,
    VETTED_PER_GAME = 3,
    BARREN_PLIES = 8, /* without a win, after which it looks no further back in a game */
    EASY_MOVES = 2,
    EASY_PLY_SPREAD = 32,
    THEME_PERCENT = 70, /* the most that one theme may have of the wins in two, or in three */
    DOUBT_NODES = 2000, /* for the engine's view of a move that was not proved */
    RATING_TRIES = 4,   /* by each level, at each step */
    BASE_RATING = 450,
    RATING_PER_LEVEL = 250, /* that never solves it */
    RATING_PER_MOVE = 90,   /* after the first */
    RATING_PER_MARK = 3,    /* on the board: clutter hides a win from people, if not from bots */
};

static const int percent_by_length[MAKER_LENGTHS] = {10, 19, 23, 18, 12, 8, 5, 5};

/* From the engine, for a side that is all but lost. */
static const double hopeless_value = -0.8;

struct maker {
    struct mode mode;
    struct rng rng;
    struct searcher *searcher;
    struct prover *prover;
    int wanted[MAKER_LENGTHS];
    int found[MAKER_LENGTHS];
    int themes[MAKER_LENGTHS][THEME_COUNT]; /* how many of those have each */
    uint64_t *shapes;                       /* of all that it found */
    int shape_count;
    struct puzzle puzzle; /* the latest */
    struct buffer moves;  /* its text */
};

struct maker *maker_create(struct mode mode, int count, uint64_t seed)
{
    struct maker *maker = memory_alloc(sizeof *maker);
    maker->mode = mode;
    maker->rng = (struct rng){seed};
    maker->searcher = searcher_create();
    maker->prover = prover_create(mode, MARK_X);
    maker->shapes = memory_alloc((size_t)count * sizeof *maker->shapes);
    for (int length = 0, percent = 0, shared = 0; length < MAKER_LENGTHS; length++) {
        percent += percent_by_length[length];
        maker->wanted[length] = (count * percent + 99) / 100 - shared;
        shared += maker->wanted[length];
    }
    return maker;
}

void maker_destroy(struct maker *maker)
{
    buffer_finish(&maker->moves);
    free(maker->shapes);
    prover_destroy(maker->prover);
    searcher_destroy(maker->searcher);
    free(maker);
}

int maker_count(const struct maker *maker, int moves)
{
    return maker->found[moves - 1];
}

/* What part of its share a length still lacks, from 0 to 1. */
static double shortage(const struct maker *maker, int moves)
{
    int length = MIN(moves, MAKER_LENGTHS) - 1;
    return maker->wanted[length] ? 1 - (double)maker->found[length] / maker->wanted[length] : 0;
}

bool maker_is_done(const struct maker *maker)
{
    for (int length = 0; length < MAKER_LENGTHS; length++)
        if (maker->found[length] < maker->wanted[length])
            return false;
    return true;
}

static cell_t bot_move(struct maker *maker, const struct position *position, int level)
{
    const struct search_limits limits = {.nodes = BOT_NODES, .table_mb = 1};
    return search_choose(maker->searcher, position, level, rng_next(&maker->rng), &limits);
}

/* The two bots are at most a level apart, so that both have chances. */
static void play_game(struct maker *maker, struct position *game)
{
    int weaker = MIN_LEVEL + (int)rng_below(&maker->rng, TOP_LEVEL - MIN_LEVEL);
    int levels[2];
    for (int side = 0; side < 2; side++)
        levels[side] = weaker + (int)rng_below(&maker->rng, 2);
    position_start(game, maker->mode, MARK_X);
    while (game->outcome.ending == ENDING_NONE && game->moves.count < MOST_PLY)
        position_play_legal(game, bot_move(maker, game, levels[position_turn(game)]));
}

/* The moves of the quickest win that a brief search finds for the side to move, or 0. */
static int glance(struct prover *prover, const struct position *position)
{
    const struct prover_game *game = prover_game_of(prover);
    int quickest = MAX_PUZZLE_MOVES + 1;
    for (enum reach reach = game->least_reach; reach <= MAX(game->least_reach, REACH_THREATS);
         reach++) {
        prover_allow(prover, game->effort / 8);
        struct claim win = {position_turn(position), 1, reach};
        enum truth truth = TRUTH_FALSE;
        for (; win.moves < quickest && truth == TRUTH_FALSE; win.moves++) {
            truth = prover_test(prover, position, win).truth;
            quickest = truth == TRUTH_TRUE ? win.moves : quickest;
        }
    }
    return quickest <= MAX_PUZZLE_MOVES ? quickest : 0;
}

static bool is_answer(const struct answers *answers, cell_t move)
{
    for (int i = 0; i < answers->count; i++)
        if (answers->at[i] == move)
            return true;
    return false;
}

/* The chance that a level finds every move of the solution. */
static double chance_of(struct maker *maker, const struct main_line *line, int level)
{
    struct position position = line->start;
    double chance = 1;
    for (int ply = 0; ply < line->plies.count && chance > 0; ply++) {
        if (ply % 2 == 0) {
            int found = 0;
            for (int i = 0; i < RATING_TRIES; i++)
                found += is_answer(&line->answers[ply / 2], bot_move(maker, &position, level));
            chance *= (double)found / RATING_TRIES;
        }
        position_play_legal(&position, line->plies.at[ply]);
    }
    return chance;
}

static int rate(struct maker *maker, const struct main_line *line)
{
    int rating = BASE_RATING + RATING_PER_MOVE * (line->plies.count / 2) +
                 RATING_PER_MARK * line->start.moves.count;
    for (int level = MIN_LEVEL; level <= TOP_LEVEL; level++)
        rating += (int)(RATING_PER_LEVEL * (1 - chance_of(maker, line, level)));
    return rating;
}

static bool is_new(const struct maker *maker, uint64_t shape)
{
    for (int i = 0; i < maker->shape_count; i++)
        if (maker->shapes[i] == shape)
            return false;
    return true;
}

static void write_moves(const struct position *position, struct buffer *text)
{
    buffer_truncate(text, 0);
    for (int ply = 0; ply < position->moves.count; ply++) {
        char name[CELL_NAME_SIZE];
        mode_cell_name(position->mode, position->moves.at[ply], name);
        buffer_printf(text, "%s%s", ply ? " " : "", name);
    }
}

/* The judge would call such a move a miss. An estimate may turn a puzzle down, and does no more. */
static bool may_win_slowly(struct maker *maker, const struct main_line *line)
{
    const struct search_limits limits = {.nodes = DOUBT_NODES, .table_mb = 1};
    for (int i = 0; i < line->undecided.count; i++) {
        struct position after = step_after(&line->start, line->undecided.at[i]);
        struct analysis analysis;
        search_analyse(maker->searcher, &after, &limits, &analysis);
        if (analysis.value <= hopeless_value)
            return true;
    }
    return false;
}

/* Left alone, nearly all the short wins of a mode would be of one kind. */
static bool is_overused(const struct maker *maker, int moves, enum theme theme)
{
    return (moves == 2 || moves == 3) &&
           maker->themes[moves - 1][theme] * 100 >= maker->wanted[moves - 1] * THEME_PERCENT;
}

static bool make_puzzle(struct maker *maker, const struct position *position, int moves)
{
    struct puzzle *puzzle = &maker->puzzle;
    *puzzle = (struct puzzle){.mode = maker->mode, .first = MARK_X, .plies = 2 * moves - 1};
    uint64_t shape = puzzle_shape(position);
    struct main_line line;
    if (!is_new(maker, shape) || !vetting_trace(maker->prover, position, moves, &line))
        return false;
    puzzle->theme = themes_find(position, &line.plies);
    if (is_overused(maker, moves, puzzle->theme) || !vetting_passes(maker->prover, &line) ||
        may_win_slowly(maker, &line))
        return false;
    puzzle_id(position, puzzle->id);
    write_moves(position, &maker->moves);
    puzzle->moves = buffer_text(&maker->moves);
    puzzle->rating = rate(maker, &line);
    maker->shapes[maker->shape_count++] = shape;
    maker->found[MIN(moves, MAKER_LENGTHS) - 1]++;
    maker->themes[MIN(moves, MAKER_LENGTHS) - 1][puzzle->theme]++;
    return true;
}

/* Notes the moves of a win from each ply, or 0. Easy wins would mostly come from bare boards. */
static void find_wins(struct maker *maker, struct position position, int wins[static MOST_PLY])
{
    int least_easy_ply = LEAST_PLY + (int)rng_below(&maker->rng, EASY_PLY_SPREAD);
    prover_forget(maker->prover);
    int barren = 0;
    for (int ply = position.moves.count - 1; ply >= LEAST_PLY && barren < BARREN_PLIES; ply--) {
        position_rewind(&position, ply);
        int moves = glance(maker->prover, &position);
        barren = moves ? 0 : barren + 1;
        wins[ply] = moves > EASY_MOVES || ply >= least_easy_ply ? moves : 0;
    }
}

/* A game gives at most one puzzle, as its positions are too alike. Scarce lengths come first. */
const struct puzzle *maker_play(struct maker *maker)
{
    struct position game;
    play_game(maker, &game);

    int wins[MOST_PLY] = {0};
    find_wins(maker, game, wins);

    for (int i = 0; i < VETTED_PER_GAME; i++) {
        int best = 0;
        double most = 0;
        for (int ply = LEAST_PLY; ply < game.moves.count; ply++) {
            if (wins[ply] && shortage(maker, wins[ply]) > most) {
                best = ply;
                most = shortage(maker, wins[ply]);
            }
        }
        if (best == 0)
            break;
        struct position position = game;
        position_rewind(&position, best);
        if (make_puzzle(maker, &position, wins[best]))
            return &maker->puzzle;
        wins[best] = 0;
    }
    return NULL;
}

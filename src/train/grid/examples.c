#include "train/grid/examples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "search/grid/pvs.h"
#include "train/grid/chance_moves.h"

enum {
    MAX_GAME = 110,    /* plies. What comes later teaches little. */
    MAX_OPENING = 8,   /* random plies */
    OPENING_TRIES = 6, /* to find one that is not lopsided */
    LOPSIDED = 250,
    STRAY_RANKS = 12, /* a stray (random) move is one of this many that look best */
};

/* A search meets many positions after poor moves, so the games must have some too. */
static const double stray_chance = 0.1;
/* The share of a position's score that comes from how the game went on. */
static const float hindsight = 0.7F;

struct turn {
    struct example *example; /* or NULL, where a search would never evaluate */
    float score;
    bool strayed;
};

static struct mode random_mode(int connect, struct rng *rng)
{
    struct mode mode;
    (void)mode_parse("gomoku", &mode);
    mode.connect = (uint8_t)connect;
    if (connect < 5) {
        /* Larger boards are won too soon to teach anything. */
        mode.width = (uint8_t)(5 + rng_below(rng, 5));
        mode.height = (uint8_t)(4 + rng_below(rng, 5));
    } else if (rng_below(rng, 4) == 0) {
        mode.width = mode.height = (uint8_t)(9 + rng_below(rng, 5));
    }
    return mode;
}

/* A few marks close together, anywhere on the board. */
static void play_opening(struct pvs *pvs, struct position *position, const struct games *games,
                         struct rng *rng)
{
    position_start(position, position->mode, MARK_X);
    pvs_load(pvs, position, (struct networks){.small = games->weights});
    chance_moves_open(&pvs->field, position, MIN(MAX_OPENING, 2 * games->connect - 2), rng);
    pvs_load(pvs, position, (struct networks){.small = games->weights});
}

static struct example *describe(const struct field *field, cell_t best)
{
    struct cell_set moves = threats_sound_moves(field);
    struct cell_set near = field_near_marks(field);
    struct cells empty;
    set_list(&field->empty, &empty);
    struct example *example = memory_alloc(example_size(MAX_CELLS));
    *example = (struct example){.best = -1, .mood = (int16_t)weights_mood(field)};

    int width = field->mode.width;
    for (int i = 0; i < empty.count; i++) {
        cell_t cell = empty.at[i];
        struct site site = {.is_move = set_has(&moves, cell) && set_has(&near, cell)};
        bool matters = site.is_move;
        for (int side = 0; side < 2; side++) {
            site.combos[side] = field->spots[cell].combos[field->turn ^ side];
            matters |= field->shapes.members[site.combos[side]][0] > SHAPE_OPEN_ONE;
        }
        for (int age = 0; age < RECENT_MOVES; age++) {
            cell_t move = weights_recent_move(field, age);
            site.offsets[age] =
                (uint8_t)weights_offset(cell % width - move % width, cell / width - move / width);
        }
        if (cell == best && site.is_move)
            example->best = (int16_t)example->site_count;
        if (matters)
            example->sites[example->site_count++] = site;
    }
    return memory_resize(example, example_size(example->site_count));
}

/* Plays a move. Returns false, and plays none, if the side to move wins by force at once. */
static bool take_turn(struct pvs *pvs, struct position *position, const struct games *games,
                      struct rng *rng, struct turn *turn)
{
    struct field *field = &pvs->field;
    struct budget budget = budget_start(&(struct search_limits){.nodes = games->nodes});
    pvs_load(pvs, position, (struct networks){.small = games->weights});
    if (threats_plain_win(field).plies || threats_linked_fours(field, &budget).plies)
        return false;

    bool is_forced = field_threats(field, mark_other(field->turn), THREAT_FIVE);
    struct pvs_request request = {.depth = is_forced ? 1 : MAX_DEPTH, .seed = rng_next(rng)};
    struct pvs_result result = pvs_search(pvs, &request, &budget);
    *turn = (struct turn){.score = (float)(1 / (1 + exp(-result.score / (double)EVAL_SCALE)))};
    cell_t move = result.move;
    if (!is_forced) {
        turn->example = describe(field, result.score > -SCORE_LIKELY ? move : NO_CELL);
        if (rng_unit(rng) < stray_chance)
            move = chance_moves_stray(pvs, move, STRAY_RANKS, rng);
    }
    turn->strayed = move != result.move;
    position_play_legal(position, move);
    return true;
}

static void play_game(struct examples *examples, struct pvs *pvs, const struct games *games,
                      struct rng *rng)
{
    struct position position = {.mode = random_mode(games->connect, rng)};
    int tries = 0;
    do
        play_opening(pvs, &position, games, rng);
    while (++tries < OPENING_TRIES && abs(eval_position(pvs->eval, &pvs->field)) > LOPSIDED);

    struct turn turns[MAX_GAME];
    int count = 0;
    bool goes_on = true;
    while (goes_on && position.moves.count < MAX_GAME && position.outcome.ending == ENDING_NONE) {
        goes_on = take_turn(pvs, &position, games, rng, &turns[count]);
        count += goes_on;
    }

    /* From the end, blends each score with the next one, unless a stray move came between them. */
    float later = goes_on ? 0.5F : 1;
    while (count-- > 0) {
        const struct turn *turn = &turns[count];
        later = turn->strayed ? turn->score : turn->score + hindsight * (1 - later - turn->score);
        if (turn->example) {
            turn->example->score = later;
            examples->at[examples->count++] = turn->example;
        }
    }
}

void examples_play(struct examples *examples, const struct games *games, struct rng *rng)
{
    size_t wanted = examples->count + games->examples;
    examples->at = memory_resize(examples->at, (wanted + MAX_GAME) * sizeof(struct example *));
    struct pvs *pvs = pvs_create();
    while (examples->count < wanted)
        play_game(examples, pvs, games, rng);
    pvs_destroy(pvs);
}

bool examples_unpack(struct examples *examples, const char *bytes, size_t size)
{
    size_t most = examples->count + size / example_size(0) + 1;
    examples->at = memory_resize(examples->at, most * sizeof(struct example *));
    while (size >= example_size(0)) {
        struct example head;
        memcpy(&head, bytes, sizeof head);
        size_t length = example_size(head.site_count);
        if (head.site_count < 0 || head.site_count > MAX_CELLS || length > size)
            return false;
        examples->at[examples->count++] = memcpy(memory_alloc(length), bytes, length);
        bytes += length;
        size -= length;
    }
    return size == 0;
}

void examples_keep_latest(struct examples *examples, size_t count)
{
    if (count >= examples->count)
        return;
    size_t dropped = examples->count - count;
    for (size_t i = 0; i < dropped; i++)
        free(examples->at[i]);
    memmove(examples->at, examples->at + dropped, count * sizeof(struct example *));
    examples->count = count;
}

void examples_finish(struct examples *examples)
{
    examples_keep_latest(examples, 0);
    free(examples->at);
}

#include "train/patterns/lessons.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Lessons are large, so only a hand of them exists at a time, made from games picked at random. */
enum {
    HAND_LESSONS = 1 << 14,
    HAND_CELLS = 128 * HAND_LESSONS,
    GAME_LESSONS = UINT8_MAX + 1, /* at most */
};

/* The share of a position's score that comes from how the game went on. */
static const float hindsight = 0.7F;

struct stored_game {
    const struct ply *plies;
    int count;
};

struct deck {
    struct rng rng;
    struct stored_game *games;
    size_t game_count;
    size_t games_left; /* the first so many have not been dealt in this pass */
    struct field field;
    struct line_patterns patterns;
    uint16_t lines[2][MAX_CELLS][DIRECTIONS][2]; /* each cell's patterns, with each side to move */
    size_t lesson_count;
    size_t cell_count;
    struct grid_lesson dealt;
    struct grid_lesson lessons[HAND_LESSONS + GAME_LESSONS];
    struct lesson_cell cells[HAND_CELLS + GAME_LESSONS * MAX_CELLS];
};

struct deck *deck_create(const struct ply *plies, size_t count, uint64_t seed)
{
    struct deck *deck = memory_alloc(sizeof *deck);
    deck->rng = (struct rng){seed};
    deck->games = memory_alloc(count * sizeof *deck->games);
    for (size_t i = 0; i < count; i++) {
        if (plies[i].number == 0)
            deck->games[deck->game_count++].plies = &plies[i];
        deck->games[deck->game_count - 1].count++;
    }
    field_init(&deck->field);
    line_patterns_init(&deck->patterns);
    return deck;
}

void deck_destroy(struct deck *deck)
{
    free(deck->games);
    free(deck);
}

/* Returns whether the cell has a mark in sight. */
static bool describe_cell(const struct deck *deck, cell_t cell, struct lesson_cell *described)
{
    const struct field *field = &deck->field;
    uint64_t seen[2];
    memcpy(seen, deck->lines[field->turn][cell], sizeof seen);
    memcpy(described->patterns, seen, sizeof described->patterns);
    for (int side = 0; side < 2; side++)
        described->combos[side] = field->spots[cell].combos[field->turn ^ side];
    return (seen[0] | seen[1]) != 0;
}

static void add_lesson(struct deck *deck, cell_t best, float score)
{
    const struct field *field = &deck->field;
    struct lesson_cell *cells = &deck->cells[deck->cell_count];
    struct grid_lesson lesson = {score, -1, pattern_role(field), weights_mood(field),
                                 .cells = cells};
    struct cell_set moves = threats_sound_moves(field);
    struct cell_set near = field_near_marks(field);
    set_intersect(&moves, &near);
    struct cells list;
    set_list(&moves, &list);
    for (int i = 0, width = field->mode.width; i < list.count; i++) {
        cell_t cell = list.at[i];
        describe_cell(deck, cell, &cells[i]);
        for (int age = 0; age < RECENT_MOVES; age++) {
            cell_t move = weights_recent_move(field, age);
            cells[i].offsets[age] =
                (uint8_t)weights_offset(cell % width - move % width, cell / width - move / width);
        }
        if (cell == best)
            lesson.best = i;
    }
    lesson.move_count = lesson.cell_count = list.count;

    struct cell_set others = field->empty;
    set_subtract(&others, &moves);
    set_list(&others, &list);
    for (int i = 0; i < list.count; i++)
        lesson.cell_count += describe_cell(deck, list.at[i], &cells[lesson.cell_count]);
    deck->cell_count += (size_t)lesson.cell_count;
    deck->lessons[deck->lesson_count++] = lesson;
}

static void play(struct deck *deck, cell_t move)
{
    struct field *field = &deck->field;
    field_play(field, move);
    for (int way = 0; way < DIRECTIONS; way++) {
        for (int steps = -PATTERN_ARM; steps <= PATTERN_ARM; steps++) {
            /* A step over an edge leads to some other cell, which is then read again in vain. */
            int cell = move + steps * field->steps[way];
            if (cell < 0 || cell >= field->cell_count)
                continue;
            uint16_t *for_x = deck->lines[MARK_X][cell][way];
            line_patterns_read(&deck->patterns, field, cell, way, for_x);
            for (int side = 0; side < 2; side++)
                deck->lines[MARK_O][cell][way][side] = for_x[!side];
        }
    }
}

static void add_game(struct deck *deck, struct stored_game game)
{
    /* From the end, blends each score with the next one, unless a stray move came between them. */
    float scores[GAME_LESSONS];
    float later = 0.5F;
    for (int i = game.count - 1; i >= 0; i--) {
        const struct ply *ply = &game.plies[i];
        bool is_followed = ply->played != NO_CELL && ply->played == ply->best;
        later = ply->searched + (is_followed ? hindsight * (1 - later - ply->searched) : 0);
        scores[i] = later;
    }

    struct position start;
    position_start(&start, bouts_mode(game.plies), MARK_X);
    field_load(&deck->field, &start);
    memset(deck->lines, 0, sizeof deck->lines);
    for (int i = 0; i < game.count && game.plies[i].played != NO_CELL; i++) {
        if (game.plies[i].is_lesson)
            add_lesson(deck, game.plies[i].best, scores[i]);
        play(deck, game.plies[i].played);
    }
}

static void fill_hand(struct deck *deck)
{
    deck->cell_count = 0;
    if (deck->games_left == 0)
        deck->games_left = deck->game_count;
    while (deck->games_left > 0 && deck->lesson_count < HAND_LESSONS &&
           deck->cell_count < HAND_CELLS) {
        struct stored_game *picked =
            &deck->games[rng_below(&deck->rng, (uint32_t)deck->games_left)];
        struct stored_game game = *picked;
        *picked = deck->games[--deck->games_left];
        deck->games[deck->games_left] = game;
        add_game(deck, game);
    }
}

const struct grid_lesson *deck_deal(struct deck *deck)
{
    while (deck->lesson_count == 0)
        fill_hand(deck);
    struct grid_lesson *picked =
        &deck->lessons[rng_below(&deck->rng, (uint32_t)deck->lesson_count)];
    deck->dealt = *picked;
    *picked = deck->lessons[--deck->lesson_count];
    for (int at = 0; at < deck->dealt.cell_count; at += 2)
        __builtin_prefetch(&deck->dealt.cells[at]);
    return &deck->dealt;
}

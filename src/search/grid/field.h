/*
 * A grid as the search sees it. Each empty cell knows what either side would make there. A move
 * updates the cells in line with it and logs what they were, for undoing and for the evaluation.
 */
#pragma once

#include "rules/position.h"
#include "rules/renju.h"
#include "search/grid/cell_set.h"
#include "search/grid/shape.h"

enum {
    LINES_EACH_WAY = 2 * MAX_SIDE - 1,
    MAX_CHANGES = 1 + DIRECTIONS * 2 * MAX_CONNECT,
};

/* What each side would make on a cell. All zero for an occupied one. */
struct spot {
    uint32_t shapes; /* X's four, then O's */
    uint16_t combos[2];
};

struct change {
    struct spot before;
    uint16_t combos[2]; /* after the move */
    cell_t cell;
    uint8_t threats_before[2];
};

/* A position on the way to the current one, and the move that made it. */
struct frame {
    uint64_t key;
    uint64_t serial;    /* unique, so that the evaluation can tell when it is out of date */
    uint8_t threats[2]; /* all that each side could make */
    cell_t move;
    int change_count;
    struct change changes[MAX_CHANGES];
};

/* Where a cell lies on each of its lines. */
struct place {
    uint8_t line[DIRECTIONS];
    uint8_t bit[DIRECTIONS];
};

struct field {
    struct mode mode;
    enum rule rule;
    enum mark restricted; /* the side that has forbidden moves, or MARK_NONE */
    bool is_tabled;
    int cell_count;
    int steps[DIRECTIONS];
    struct place places[MAX_CELLS];
    struct cell_set around[MAX_CELLS]; /* the cells that a mark here makes worth a look */
    uint64_t keys[MAX_CELLS][2];

    enum mark turn;
    int ply;
    uint64_t serial;
    struct cell_set empty;
    struct grid grid;
    uint64_t lines[DIRECTIONS * LINES_EACH_WAY][2]; /* each side's marks, and the edges in both */
    struct spot spots[MAX_CELLS];
    uint8_t threats[2][SET_WORDS * 64];
    struct frame frames[MAX_CELLS + 1]; /* by ply */
    struct shapes shapes;
};

/* Takes zeroed memory. */
void field_init(struct field *field);

void field_load(struct field *field, const struct position *position);
void field_play(struct field *field, cell_t cell);
void field_undo(struct field *field);

/* The marks' surroundings, or those of the middle of an empty board. */
struct cell_set field_near_marks(const struct field *field);

/* The cells where `side` would make one of `threats`. */
struct cell_set field_find(const struct field *field, enum mark side, unsigned threats);

/* The first of those cells. There must be one. */
cell_t field_find_first(const struct field *field, enum mark side, unsigned threats);

/* The cells where `side` could win next, after a mark on `cell`, by a line through it. */
void field_completions(const struct field *field, enum mark side, cell_t cell,
                       struct cells *completions);

/* The legal moves that may stop the other side's five. No other move does. It must have a five. */
void field_blocks(const struct field *field, struct cells *blocks);

/* The empty cells within K steps of `cell`, in one direction. */
void field_line_cells(const struct field *field, cell_t cell, int way, struct cell_set *cells);

/* The lowest cell that the side to move may play, or NO_CELL. */
cell_t field_first_legal(const struct field *field);

/*
 * Whether the restricted side, if there is one, is sure to have a legal move at its next two turns.
 * A win that is seen without playing it out needs this, as a side with no legal move draws.
 */
bool field_has_room(const struct field *field);

static inline const struct frame *field_frame(const struct field *field)
{
    return &field->frames[field->ply];
}

static inline cell_t field_middle(const struct field *field)
{
    return (cell_t)(field->mode.height / 2 * field->mode.width + field->mode.width / 2);
}

/* Whether the side to move has no legal move. */
static inline bool field_is_drawn(const struct field *field)
{
    if (field->turn == field->restricted)
        return field_first_legal(field) == NO_CELL;
    return field->ply == field->cell_count;
}

/* What the shapes alone tell about a move by `side` on an empty cell. */
static inline enum legality field_legality(const struct field *field, enum mark side, cell_t cell)
{
    if (side != field->restricted)
        return LEGALITY_ALLOWED;
    uint32_t packed = field->spots[cell].shapes >> (side * DIRECTIONS * SHAPE_BITS);
    return field->shapes.renju_combos[packed % PACKED_SHAPES].legality;
}

/* Whether `side` may play an empty cell. */
static inline bool field_allows(const struct field *field, enum mark side, cell_t cell)
{
    enum legality legality = field_legality(field, side, cell);
    if (legality == LEGALITY_DOUBTFUL)
        return renju_foul(&field->grid, cell, side) == FOUL_NONE;
    return legality == LEGALITY_ALLOWED;
}

/* Which of `threats` a side could make somewhere. */
static inline unsigned field_threats(const struct field *field, enum mark side, unsigned threats)
{
    return field_frame(field)->threats[side] & threats;
}

static inline enum shape field_shape(const struct field *field, enum mark side, cell_t cell,
                                     int direction)
{
    int at = (int)side * DIRECTIONS + direction;
    return field->spots[cell].shapes >> (at * SHAPE_BITS) & SHAPE_MASK;
}

/* The key that the position will have after a move. */
static inline uint64_t field_key_after(const struct field *field, cell_t cell)
{
    return field_frame(field)->key ^ field->keys[cell][field->turn];
}

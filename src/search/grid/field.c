#include "search/grid/field.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "search/grid/simd.h"

enum {
    MARGIN_BITS = 2 * MAX_CONNECT, /* below a line's first cell, so shifts stay positive */
    SIDE_BITS = DIRECTIONS * SHAPE_BITS,
    AROUND_ANY_WAY = 2,
    AROUND_IN_LINE = 3,
    FEWEST_FOR_A_FOUL = 4, /* other marks within four steps of the cell, on its lines */
};

typedef uint8_t bytes_16 __attribute__((vector_size(16), aligned(1)));

static const uint64_t each_byte = 0x0101010101010101U;

void field_init(struct field *field)
{
    shapes_init(&field->shapes);
    struct rng rng = {0};
    for (int cell = 0; cell < MAX_CELLS; cell++)
        for (int side = 0; side < 2; side++)
            field->keys[cell][side] = rng_next(&rng);
}

static struct cell_set cells_around(struct mode mode, int column, int row)
{
    struct cell_set around = {0};
    for (int y = MAX(row - AROUND_IN_LINE, 0); y <= row + AROUND_IN_LINE && y < mode.height; y++) {
        for (int x = MAX(column - AROUND_IN_LINE, 0);
             x <= column + AROUND_IN_LINE && x < mode.width; x++) {
            int across = abs(x - column);
            int up = abs(y - row);
            if (MAX(across, up) <= AROUND_ANY_WAY || across == up || across == 0 || up == 0)
                set_add(&around, (cell_t)(y * mode.width + x));
        }
    }
    return around;
}

static void lay_out(struct field *field, struct mode mode)
{
    field->mode = mode;
    field->cell_count = mode.width * mode.height;
    field->rule = mode_rule(mode);
    field->is_tabled = shapes_are_tabled(mode);
    const int steps[DIRECTIONS] = {1, mode.width, 1 + mode.width, 1 - mode.width};
    memcpy(field->steps, steps, sizeof steps);
    for (int cell = 0; cell < field->cell_count; cell++) {
        int x = cell % mode.width;
        int y = cell / mode.width;
        const int lines[DIRECTIONS] = {y, x, x - y + MAX_SIDE - 1, x + y};
        const int along[DIRECTIONS] = {x, y, x, x};
        for (int way = 0; way < DIRECTIONS; way++) {
            field->places[cell].line[way] = (uint8_t)(way * LINES_EACH_WAY + lines[way]);
            field->places[cell].bit[way] = (uint8_t)(MARGIN_BITS + along[way]);
        }
        field->around[cell] = cells_around(mode, x, y);
    }
}

/* Sets a cell's shapes and all that follows from them, and logs the change. */
static inline void set_shapes(struct field *field, int cell, uint32_t shapes, struct change *change)
{
    struct combo x = field->shapes.combos[MARK_X][shapes & UINT16_MAX];
    struct combo o = field->shapes.combos[MARK_O][shapes >> SIDE_BITS];
    change->before = field->spots[cell];
    change->combos[MARK_X] = x.id;
    change->combos[MARK_O] = o.id;
    change->cell = (cell_t)cell;
    change->threats_before[MARK_X] = field->threats[MARK_X][cell];
    change->threats_before[MARK_O] = field->threats[MARK_O][cell];
    field->spots[cell] = (struct spot){shapes, {x.id, o.id}};
    field->threats[MARK_X][cell] = x.threat;
    field->threats[MARK_O][cell] = o.threat;
}

/* How many cells on each side of a cell decide its shape. */
struct sight {
    int arm;
    bool is_tabled;
};

/* Under the plain rule, the cells at each end of a line of 2K + 1 make no difference. */
static struct sight sight_of(const struct field *field)
{
    return (struct sight){field->mode.connect - (field->rule == RULE_PLAIN), field->is_tabled};
}

static ALWAYS_INLINE uint32_t both_shapes(struct field *field, struct sight sight, uint32_t x,
                                          uint32_t o)
{
    if (sight.is_tabled)
        return shapes_look_up(&field->shapes, x, o);
    int missing = field->mode.connect - sight.arm;
    return shapes_classify(&field->shapes, x << missing, o << missing);
}

/* Works out the empty cells within `reach` of `cell` on one line. Returns the end of the log. */
static ALWAYS_INLINE struct change *update_line(struct field *field, struct sight sight, int cell,
                                                int way, int reach, struct change *change)
{
    int arm = sight.arm;
    int step = field->steps[way];
    const uint64_t *line = field->lines[field->places[cell].line[way]];
    int from = field->places[cell].bit[way] - reach - arm;
    uint64_t x = line[MARK_X] >> from;
    uint64_t o = line[MARK_O] >> from;
    uint32_t window = (2U << (2 * arm)) - 1;
    uint32_t slots = (uint32_t)(SHAPE_MASK | SHAPE_MASK << SIDE_BITS) << (way * SHAPE_BITS);
    int first = cell - reach * step;

    for (uint64_t empty = ~(x | o) >> arm & ((2U << (2 * reach)) - 1); empty; empty &= empty - 1) {
        int at = __builtin_ctzll(empty);
        int other = first + at * step;
        uint32_t both = both_shapes(field, sight, x >> at & window, o >> at & window);
        uint32_t spread = (both | both << (SIDE_BITS - SHAPE_BITS)) << (way * SHAPE_BITS);
        uint32_t before = field->spots[other].shapes;
        uint32_t after = (before & ~slots) | (spread & slots);
        set_shapes(field, other, after, change);
        change += after != before;
    }
    return change;
}

static uint8_t fold_bytes(bytes_16 bytes)
{
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    uint64_t all = halves[0] | halves[1];
    all |= all >> 32;
    all |= all >> 16;
    return (uint8_t)(all | all >> 8);
}

/* Reading every cell, 16 at a time, costs less than keeping counts through each change. */
static void finish_frame(struct field *field, struct frame *frame)
{
    bytes_16 x = {0};
    bytes_16 o = {0};
    for (int cell = 0; cell < field->cell_count; cell += sizeof x) {
        x |= *(const bytes_16 *)&field->threats[MARK_X][cell];
        o |= *(const bytes_16 *)&field->threats[MARK_O][cell];
    }
    frame->threats[MARK_X] = fold_bytes(x);
    frame->threats[MARK_O] = fold_bytes(o);
    frame->serial = ++field->serial;
}

static void clear(struct field *field, enum mark first)
{
    shapes_set_rules(&field->shapes, field->mode, first);
    field->restricted = field->rule == RULE_RENJU ? first : MARK_NONE;
    field->turn = first;
    field->ply = 0;
    field->empty = (struct cell_set){0};
    memset(&field->grid, MARK_NONE, sizeof field->grid);
    memset(field->lines, UINT8_MAX, sizeof field->lines);
    memset(field->spots, 0, sizeof field->spots);
    memset(field->threats, 0, sizeof field->threats);
    for (int cell = 0; cell < field->cell_count; cell++) {
        const struct place *place = &field->places[cell];
        set_add(&field->empty, (cell_t)cell);
        for (int way = 0; way < DIRECTIONS; way++)
            for (int side = 0; side < 2; side++)
                field->lines[place->line[way]][side] ^= (uint64_t)1 << place->bit[way];
    }
    struct frame *frame = &field->frames[0];
    for (int cell = 0; cell < field->cell_count; cell++)
        for (int way = 0; way < DIRECTIONS; way++)
            update_line(field, sight_of(field), cell, way, 0, frame->changes);

    /* The same marks are another position in another mode, or with the other side first. */
    struct mode mode = field->mode;
    struct rng rng = {(uint64_t)field->rule << 32 | (uint64_t)mode.width << 24 | mode.height << 16 |
                      mode.connect << 8 | first};
    frame->key = rng_next(&rng);
    frame->move = NO_CELL;
    finish_frame(field, frame);
}

void field_load(struct field *field, const struct position *position)
{
    if (!mode_equal(field->mode, position->mode))
        lay_out(field, position->mode);
    clear(field, position->first);
    for (int ply = 0; ply < position->moves.count; ply++)
        field_play(field, position->moves.at[ply]);
}

static ALWAYS_INLINE void play(struct field *field, struct sight sight, cell_t cell)
{
    enum mark side = field->turn;
    struct frame *frame = &field->frames[field->ply + 1];
    frame->key = field_key_after(field, cell);
    frame->move = cell;
    field->ply++;
    field->turn = mark_other(side);
    set_remove(&field->empty, cell);
    field->grid.at[cell] = (uint8_t)side;

    struct change *change = frame->changes;
    set_shapes(field, cell, 0, change++);
    struct place place = field->places[cell];
#pragma GCC unroll 4
    for (int way = 0; way < DIRECTIONS; way++) {
        field->lines[place.line[way]][side] ^= (uint64_t)1 << place.bit[way];
        change = update_line(field, sight, cell, way, sight.arm, change);
    }
    frame->change_count = (int)(change - frame->changes);
    finish_frame(field, frame);
}

/* With K a constant, the compiler folds most of the shifts and masks. */
void field_play(struct field *field, cell_t cell)
{
    if (field->is_tabled && field->mode.connect == TABLED_CONNECT)
        play(field, (struct sight){TABLED_CONNECT - 1, true}, cell);
    else
        play(field, sight_of(field), cell);
}

void field_undo(struct field *field)
{
    const struct frame *frame = &field->frames[field->ply--];
    enum mark side = field->turn = mark_other(field->turn);
    set_add(&field->empty, frame->move);
    field->grid.at[frame->move] = MARK_NONE;
    struct place place = field->places[frame->move];
    for (int way = 0; way < DIRECTIONS; way++)
        field->lines[place.line[way]][side] ^= (uint64_t)1 << place.bit[way];

    const struct change *end = frame->changes + frame->change_count;
    for (const struct change *next = frame->changes; next < end; next++) {
        struct change change = *next;
        field->spots[change.cell] = change.before;
        field->threats[MARK_X][change.cell] = change.threats_before[MARK_X];
        field->threats[MARK_O][change.cell] = change.threats_before[MARK_O];
    }
}

struct cell_set field_near_marks(const struct field *field)
{
    if (field->ply == 0)
        return field->around[field_middle(field)];
    struct cell_set near = {0};
    for (int ply = 1; ply <= field->ply; ply++)
        set_unite(&near, &field->around[field->frames[ply].move]);
    return near;
}

/* A bit for each of eight cells that has one of `threats`. */
static inline uint64_t find_in_eight(const uint8_t *cells, unsigned threats)
{
    uint64_t bytes;
    memcpy(&bytes, cells, sizeof bytes);
    bytes = le64toh(bytes) & threats * each_byte;
    /* No threat uses a byte's top bit, so adding 127 sets it in just the bytes that are not 0. */
    uint64_t tops = (bytes + INT8_MAX * each_byte) & each_byte << 7;
    return tops * 0x0002040810204081U >> 56;
}

struct cell_set field_find(const struct field *field, enum mark side, unsigned threats)
{
    struct cell_set found = {0};
    for (int word = 0; word * 64 < field->cell_count; word++) {
        uint64_t bits = 0;
#pragma GCC unroll 8
        for (int at = 0; at < 64; at += 8)
            bits |= find_in_eight(&field->threats[side][word * 64 + at], threats) << at;
        found.words[word] = bits;
    }
    return found;
}

cell_t field_find_first(const struct field *field, enum mark side, unsigned threats)
{
    for (int cell = 0;; cell += 8) {
        uint64_t bits = find_in_eight(&field->threats[side][cell], threats);
        if (bits)
            return (cell_t)(cell + __builtin_ctzll(bits));
    }
}

/* The marks within K steps of a cell in one direction, as the functions of shape.h take them. */
static void read_line(const struct field *field, cell_t cell, int way, uint32_t marks[static 2])
{
    int connect = field->mode.connect;
    const uint64_t *line = field->lines[field->places[cell].line[way]];
    for (int side = 0; side < 2; side++)
        marks[side] =
            line[side] >> (field->places[cell].bit[way] - connect) & ((2U << (2 * connect)) - 1);
}

/* The cell that the lowest of `bits` stands for, in a line from read_line. */
static cell_t cell_on_line(const struct field *field, cell_t cell, int way, uint32_t bits)
{
    return (cell_t)(cell + (__builtin_ctz(bits) - field->mode.connect) * field->steps[way]);
}

void field_completions(const struct field *field, enum mark side, cell_t cell,
                       struct cells *completions)
{
    completions->count = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        if (field_shape(field, side, cell, way) < SHAPE_FOUR)
            continue;
        uint32_t marks[2];
        read_line(field, cell, way, marks);
        for (uint32_t gaps = shapes_completions(&field->shapes, side, marks); gaps;
             gaps &= gaps - 1)
            completions->at[completions->count++] = cell_on_line(field, cell, way, gaps);
    }
}

void field_line_cells(const struct field *field, cell_t cell, int way, struct cell_set *cells)
{
    uint32_t marks[2];
    read_line(field, cell, way, marks);
    uint32_t empty = ~(marks[MARK_X] | marks[MARK_O]) & ((2U << (2 * field->mode.connect)) - 1);
    for (; empty; empty &= empty - 1)
        set_add(cells, cell_on_line(field, cell, way, empty));
}

/* In caro, a five that is blocked at one end can also be stopped at its other end. */
static void add_far_end(const struct field *field, cell_t five, int way, struct cells *blocks)
{
    int connect = field->mode.connect;
    uint32_t marks[2];
    read_line(field, five, way, marks);
    uint32_t run = (marks[mark_other(field->turn)] & ~marks[field->turn]) | 1U << connect;
    uint32_t above = 1U << (connect + __builtin_ctz(~(run >> connect)));
    uint32_t ends = above | above >> (connect + 1);
    uint32_t blocked = ends & marks[field->turn] & ~marks[mark_other(field->turn)];
    uint32_t empty = ends & ~(marks[MARK_X] | marks[MARK_O]);
    if (blocked && empty)
        blocks->at[blocks->count++] = cell_on_line(field, five, way, empty);
}

void field_blocks(const struct field *field, struct cells *blocks)
{
    enum mark other = mark_other(field->turn);
    cell_t five = field_find_first(field, other, THREAT_FIVE);
    blocks->at[0] = five;
    blocks->count = field_allows(field, field->turn, five);
    for (int way = 0; way < DIRECTIONS && field->rule == RULE_CARO; way++)
        if (field_shape(field, other, five, way) == SHAPE_FIVE)
            add_far_end(field, five, way, blocks);
}

cell_t field_first_legal(const struct field *field)
{
    for (int cell = 0; cell < field->cell_count; cell++)
        if (field->grid.at[cell] == MARK_NONE && field_allows(field, field->turn, (cell_t)cell))
            return (cell_t)cell;
    return NO_CELL;
}

/* Whether the restricted side could play a cell even after placing one more mark anywhere. */
static bool is_far_from_a_foul(const struct field *field, cell_t cell)
{
    const uint32_t within_four_steps = 0x3fe;
    int count = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        uint32_t marks[2];
        read_line(field, cell, way, marks);
        uint32_t own = marks[field->restricted] & ~marks[mark_other(field->restricted)];
        count += __builtin_popcount(own & within_four_steps);
    }
    return count + 1 < FEWEST_FOR_A_FOUL;
}

/* Three moves may fill three such cells before its second turn, so it takes four. */
bool field_has_room(const struct field *field)
{
    int wanted = field->restricted == MARK_NONE ? 0 : 4;
    for (int cell = 0; cell < field->cell_count && wanted > 0; cell++)
        wanted -= field->grid.at[cell] == MARK_NONE && is_far_from_a_foul(field, (cell_t)cell);
    return wanted == 0;
}

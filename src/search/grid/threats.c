#include "search/grid/threats.h"

#include <string.h>

enum {
    LINKED_FOURS = 12, /* in one run */
    LINKED_TRIES = 3,  /* in one position, after the first four */
};

/* A search of fours. If it has no table of refutations, it follows only linked fours. */
struct hunt {
    struct field *field;
    struct budget *budget;
    struct refutations *refutations;
    bool cut_short; /* a longer run was left untried */
};

/* The cell that would complete the four which a mark on `cell` would make. */
static cell_t completion_of(const struct field *field, cell_t cell)
{
    struct cells completions;
    field_completions(field, field->turn, cell, &completions);
    return completions.count > 0 ? completions.at[0] : cell;
}

/* Caro's fours can be stopped from a distance, so every cell in line with one may be a block. */
static void add_caro_blocks(const struct field *field, enum mark side, cell_t four,
                            struct cell_set *blocks)
{
    for (int way = 0; way < DIRECTIONS; way++)
        if (field_shape(field, side, four, way) >= SHAPE_FOUR)
            field_line_cells(field, four, way, blocks);
}

static bool block_may_be_a_four(const struct field *field, cell_t four)
{
    const uint8_t *threats = field->threats[mark_other(field->turn)];
    if (field->rule != RULE_CARO)
        return threats[completion_of(field, four)] & THREAT_ANY_FOUR;
    struct cell_set in_line = {0};
    add_caro_blocks(field, field->turn, four, &in_line);
    struct cells blocks;
    set_list(&in_line, &blocks);
    for (int i = 0; i < blocks.count; i++)
        if (threats[blocks.at[i]] & THREAT_ANY_FOUR)
            return true;
    return false;
}

/* A four with an open three wins, unless the block makes a four too. */
static struct forced_win four_three_win(const struct field *field)
{
    struct cell_set found = field_find(field, field->turn, THREAT_FOUR_THREE);
    struct cells moves;
    set_list(&found, &moves);
    for (int i = 0; i < moves.count; i++)
        if (!block_may_be_a_four(field, moves.at[i]))
            return (struct forced_win){5, moves.at[i]};
    return (struct forced_win){0};
}

/* A win in three or five plies. Neither side may have a five to make. */
static struct forced_win win_by_two_threats(const struct field *field)
{
    enum mark mover = field->turn;
    unsigned own = field_frame(field)->threats[mover];
    if (own & THREAT_OPEN_FOUR)
        return (struct forced_win){3, field_find_first(field, mover, THREAT_OPEN_FOUR)};
    /* The restricted side's three may lead only to a foul, so its attack has to be played out. */
    if (mover == field->restricted)
        return (struct forced_win){0};
    if ((own & THREAT_DOUBLE_THREE) && !field_threats(field, mark_other(mover), THREAT_ANY_FOUR))
        return (struct forced_win){5, field_find_first(field, mover, THREAT_DOUBLE_THREE)};
    return own & THREAT_FOUR_THREE ? four_three_win(field) : (struct forced_win){0};
}

struct forced_win threats_plain_win(const struct field *field)
{
    enum mark mover = field->turn;
    if (field_threats(field, mover, THREAT_FIVE))
        return (struct forced_win){1, field_find_first(field, mover, THREAT_FIVE)};
    if (field_threats(field, mark_other(mover), THREAT_FIVE))
        return (struct forced_win){0};
    struct forced_win win = win_by_two_threats(field);
    if (win.plies > 0 && mark_other(mover) == field->restricted && !field_has_room(field))
        return (struct forced_win){0};
    return win;
}

/* The fours in line with the mover's last mark, which are the ones that it can have made. */
static void list_linked_fours(const struct field *field, struct cells *fours)
{
    const struct frame *frame = &field->frames[field->ply - 1];
    const uint8_t *threats = field->threats[field->turn];
    int count = 0;
    for (int i = 0; i < frame->change_count; i++) {
        const struct change *change = &frame->changes[i];
        unsigned made = threats[change->cell] & ~change->threats_before[field->turn];
        fours->at[count] = change->cell;
        count += (made & (THREAT_LINKED_FOUR | THREAT_FOUR_THREE)) != 0;
    }
    fours->count = MIN(count, LINKED_TRIES);
}

/* In renju, the second mover's fours whose block looks like a foul. */
static void add_traps(const struct field *field, struct cells *fours)
{
    struct cell_set found = field_find(field, field->turn, THREAT_LONE_FOUR | THREAT_LINKED_FOUR);
    struct cells others;
    set_list(&found, &others);
    for (int i = 0; i < others.count; i++) {
        cell_t block = completion_of(field, others.at[i]);
        if (field_legality(field, field->restricted, block) != LEGALITY_ALLOWED &&
            !cells_contain(fours, others.at[i]))
            fours->at[fours->count++] = others.at[i];
    }
}

/* Against a five, the run goes on only by a block that is a four. A second five is seen after it.
 */
static void list_blocking_fours(const struct field *field, struct cells *fours)
{
    field_blocks(field, fours);
    int count = 0;
    for (int i = 0; i < fours->count; i++)
        if (field->threats[field->turn][fours->at[i]] & THREAT_ANY_FOUR)
            fours->at[count++] = fours->at[i];
    fours->count = count;
}

static void list_fours(const struct hunt *hunt, bool is_first, struct cells *fours)
{
    const struct field *field = hunt->field;
    enum mark other = mark_other(field->turn);
    if (field_threats(field, other, THREAT_FIVE)) {
        list_blocking_fours(field, fours);
        return;
    }
    if (hunt->refutations || is_first) {
        unsigned wanted = THREAT_LINKED_FOUR | THREAT_FOUR_THREE;
        struct cell_set found =
            field_find(field, field->turn, hunt->refutations ? THREAT_ANY_FOUR : wanted);
        set_list(&found, fours);
    } else {
        list_linked_fours(field, fours);
    }
    if (other == field->restricted && !hunt->refutations)
        add_traps(field, fours);
}

static struct forced_win hunt_from(struct hunt *hunt, int length, bool is_first);

/* After a four: the most plies that the attacker needs, this reply included. 0 if a block holds. */
static int beat_blocks(struct hunt *hunt, int length)
{
    struct field *field = hunt->field;
    struct cells blocks;
    field_blocks(field, &blocks);
    if (blocks.count == 0)
        return field_is_drawn(field) ? 0 : 2;
    int most = 0;
    for (int i = 0; i < blocks.count; i++) {
        field_play(field, blocks.at[i]);
        int plies = threats_plain_win(field).plies;
        if (plies == 0)
            plies = hunt_from(hunt, length - 1, false).plies;
        field_undo(field);
        if (plies == 0)
            return 0;
        most = MAX(most, plies + 1);
    }
    return most;
}

/* The plies in which a four wins, or 0. */
static int try_four(struct hunt *hunt, cell_t four, int length)
{
    struct field *field = hunt->field;
    if (!field_allows(field, field->turn, four))
        return 0;
    field_play(field, four);
    int plies = field_threats(field, field->turn, THREAT_FIVE) ? 0 : beat_blocks(hunt, length);
    field_undo(field);
    return plies > 0 ? plies + 1 : 0;
}

static struct forced_win hunt_from(struct hunt *hunt, int length, bool is_first)
{
    if (!field_threats(hunt->field, hunt->field->turn, THREAT_ANY_FOUR))
        return (struct forced_win){0};
    /* A refutation holds for one length, so the length is part of its key. */
    uint64_t key = field_frame(hunt->field)->key + (uint64_t)length;
    uint64_t *refuted = hunt->refutations ? &hunt->refutations->keys[key % REFUTATIONS] : NULL;
    if (refuted && *refuted == key)
        return (struct forced_win){0};
    if (length == 0) {
        hunt->cut_short = true;
        return (struct forced_win){0};
    }

    struct cells fours;
    list_fours(hunt, is_first, &fours);
    for (int i = 0; i < fours.count; i++) {
        if (budget_spend(hunt->budget))
            return (struct forced_win){0};
        int plies = try_four(hunt, fours.at[i], length);
        if (plies > 0)
            return (struct forced_win){plies, fours.at[i]};
    }
    if (refuted)
        *refuted = key;
    return (struct forced_win){0};
}

struct forced_win threats_linked_fours(struct field *field, struct budget *budget)
{
    unsigned wanted = THREAT_LINKED_FOUR | THREAT_FOUR_THREE;
    if (mark_other(field->turn) == field->restricted)
        wanted |= THREAT_LONE_FOUR;
    if (!field_threats(field, field->turn, wanted))
        return (struct forced_win){0};
    struct hunt hunt = {.field = field, .budget = budget};
    return hunt_from(&hunt, LINKED_FOURS, true);
}

struct forced_win threats_all_fours(struct field *field, struct refutations *refutations,
                                    struct budget *budget)
{
    struct hunt hunt = {field, budget, refutations, .cut_short = true};
    struct forced_win win = threats_plain_win(field);
    if (win.plies == 0 && field_threats(field, field->turn, THREAT_ANY_FOUR))
        memset(refutations, 0, sizeof *refutations);
    for (int length = 1; win.plies == 0 && hunt.cut_short && !budget->spent; length++) {
        hunt.cut_short = false;
        win = hunt_from(&hunt, length, true);
    }
    return win;
}

struct cell_set threats_sound_moves(const struct field *field)
{
    enum mark attacker = mark_other(field->turn);
    if (!field_threats(field, attacker, THREAT_OPEN_FOUR) ||
        (field->turn == field->restricted && !field_has_room(field)))
        return field->empty;
    struct cell_set found = field_find(field, attacker, THREAT_OPEN_FOUR);
    struct cells attacks;
    set_list(&found, &attacks);

    /* One move must spoil every attack: by taking its cell, or one of just two completions. */
    struct cell_set defences = field->empty;
    for (int i = 0; i < attacks.count; i++) {
        struct cells completions;
        field_completions(field, attacker, attacks.at[i], &completions);
        struct cell_set spoilers = {0};
        set_add(&spoilers, attacks.at[i]);
        if (field->rule == RULE_CARO) {
            add_caro_blocks(field, attacker, attacks.at[i], &spoilers);
        } else if (completions.count == 2) {
            set_add(&spoilers, completions.at[0]);
            set_add(&spoilers, completions.at[1]);
        }
        set_intersect(&defences, &spoilers);
    }
    if (field_threats(field, field->turn, THREAT_ANY_FOUR)) {
        struct cell_set fours = field_find(field, field->turn, THREAT_ANY_FOUR);
        set_unite(&defences, &fours);
    }
    return defences;
}

cell_t threats_last_resort(const struct field *field)
{
    enum mark other = mark_other(field->turn);
    unsigned worst = field_threats(field, other, THREAT_FIVE) ? THREAT_FIVE : THREAT_OPEN_FOUR;
    cell_t cell = field_find_first(field, other, worst);
    return field_allows(field, field->turn, cell) ? cell : field_first_legal(field);
}

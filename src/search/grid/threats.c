#include "search/grid/threats.h"

#include <string.h>

enum {
    LINKED_FOURS = 12, /* in one run */
    LINKED_TRIES = 3,  /* in one position, after the first four */
};

/* A search of fours. One without refutations follows linked fours only. */
struct hunt {
    struct field *field;
    struct budget *budget;
    struct refutations *refutations;
    bool cut_short; /* a longer run was left untried */
};

/* The one cell that stops the four which a mark on `cell` would make. */
static cell_t block_of(const struct field *field, cell_t cell)
{
    struct cells completions;
    field_completions(field, field->turn, cell, &completions);
    return completions.count > 0 ? completions.at[0] : cell;
}

/* A four with an open three wins, unless the block makes a four too. */
static struct forced_win four_three_win(const struct field *field)
{
    struct cell_set found = field_find(field, field->turn, THREAT_FOUR_THREE);
    struct cells moves;
    set_list(&found, &moves);
    for (int i = 0; i < moves.count; i++)
        if (!(field->threats[mark_other(field->turn)][block_of(field, moves.at[i])] &
              THREAT_ANY_FOUR))
            return (struct forced_win){5, moves.at[i]};
    return (struct forced_win){0};
}

struct forced_win threats_plain_win(const struct field *field)
{
    enum mark mover = field->turn;
    unsigned own = field_frame(field)->threats[mover];
    unsigned other = field_frame(field)->threats[mark_other(mover)];
    if (own & THREAT_FIVE)
        return (struct forced_win){1, field_find_first(field, mover, THREAT_FIVE)};
    if (other & THREAT_FIVE)
        return (struct forced_win){0};
    if (own & THREAT_OPEN_FOUR)
        return (struct forced_win){3, field_find_first(field, mover, THREAT_OPEN_FOUR)};
    if ((own & THREAT_DOUBLE_THREE) && !(other & THREAT_ANY_FOUR))
        return (struct forced_win){5, field_find_first(field, mover, THREAT_DOUBLE_THREE)};
    return own & THREAT_FOUR_THREE ? four_three_win(field) : (struct forced_win){0};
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

static void list_fours(const struct hunt *hunt, bool is_first, struct cells *fours)
{
    const struct field *field = hunt->field;
    enum mark other = mark_other(field->turn);
    if (field_threats(field, other, THREAT_FIVE)) {
        /* The run goes on only if the block is a four. A second five is seen after it. */
        fours->at[0] = field_find_first(field, other, THREAT_FIVE);
        fours->count = (field->threats[field->turn][fours->at[0]] & THREAT_ANY_FOUR) != 0;
    } else if (hunt->refutations || is_first) {
        unsigned wanted = THREAT_LINKED_FOUR | THREAT_FOUR_THREE;
        struct cell_set found =
            field_find(field, field->turn, hunt->refutations ? THREAT_ANY_FOUR : wanted);
        set_list(&found, fours);
    } else {
        list_linked_fours(field, fours);
    }
}

static struct forced_win hunt_from(struct hunt *hunt, int length, bool is_first);

/* The plies in which a four wins, or 0. */
static int try_four(struct hunt *hunt, cell_t four, int length)
{
    struct field *field = hunt->field;
    cell_t block = block_of(field, four);
    int plies = 0;
    field_play(field, four);
    if (!field_threats(field, field->turn, THREAT_FIVE)) {
        field_play(field, block);
        plies = threats_plain_win(field).plies;
        if (plies == 0)
            plies = hunt_from(hunt, length - 1, false).plies;
        field_undo(field);
    }
    field_undo(field);
    return plies > 0 ? plies + 2 : 0;
}

static struct forced_win hunt_from(struct hunt *hunt, int length, bool is_first)
{
    if (!field_threats(hunt->field, hunt->field->turn, THREAT_ANY_FOUR))
        return (struct forced_win){0};
    /* A refutation holds for one length, and those of other rounds are simply never met. */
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
    if (!field_threats(field, field->turn, THREAT_LINKED_FOUR | THREAT_FOUR_THREE))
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
    if (!field_threats(field, attacker, THREAT_OPEN_FOUR))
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
        if (completions.count == 2) {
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

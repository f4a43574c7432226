#include "game/opening.h"

enum {
    OPENERS_MARKS = 3,
    WITH_MORE_MARKS = 5
};

const char *const opening_rule_names[OPENING_RULE_COUNT] = {"none", "swap2"};
const char *const choice_names[CHOICE_COUNT] = {"x", "o", "more"};

enum error opening_check_rule(enum opening_rule rule, struct mode mode)
{
    if (rule == OPENING_SWAP2 && !mode_is_five_in_a_row(mode))
        return FAIL(ERR_BAD_REQUEST, "The \"opening\" swap2 is only for games of five in a row.");
    return OK;
}

struct opening opening_start(enum opening_rule rule)
{
    return (struct opening){rule == OPENING_SWAP2 ? OPENERS_MARKS : 0, MARK_NONE};
}

bool opening_is_under_way(struct opening opening)
{
    return opening.length > 0 && opening.chosen == MARK_NONE;
}

bool opening_awaits_second_player(struct opening opening)
{
    return opening_is_under_way(opening) && opening.length == OPENERS_MARKS;
}

int opening_marks_to_place(struct opening opening, const struct position *position)
{
    return MAX(0, opening.length - position->moves.count);
}

int opening_choice_count(struct opening opening, const struct position *position)
{
    if (!opening_is_under_way(opening) || opening_marks_to_place(opening, position) > 0)
        return 0;
    return opening.length == OPENERS_MARKS ? CHOICE_COUNT : CHOICE_MORE;
}

/* These two give a seat as it was before any swap. */

static enum mark placer(const struct position *position, int ply)
{
    return ply < OPENERS_MARKS ? position->first : mark_other(position->first);
}

static enum mark chooser(struct opening opening, const struct position *position)
{
    return mark_other(placer(position, opening.length - 1));
}

enum mark opening_seat_to_act(struct opening opening, const struct position *position)
{
    if (opening_choice_count(opening, position) > 0)
        return chooser(opening, position);
    return opening_seat_of_ply(opening, position, position->moves.count);
}

enum mark opening_seat_of_ply(struct opening opening, const struct position *position, int ply)
{
    if (ply >= opening.length)
        return position_mover(position, ply);
    enum mark seat = placer(position, ply);
    return opening_has_swapped(opening, position) ? mark_other(seat) : seat;
}

bool opening_has_swapped(struct opening opening, const struct position *position)
{
    return opening.chosen != MARK_NONE && opening.chosen != chooser(opening, position);
}

void opening_choose(struct opening *opening, enum opening_choice choice)
{
    if (choice == CHOICE_MORE)
        opening->length = WITH_MORE_MARKS;
    else
        opening->chosen = (enum mark)choice;
}

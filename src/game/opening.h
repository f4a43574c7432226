/*
 * The Swap2 opening, the one time when the seat that acts is not the side whose mark comes next.
 *
 * The opener, in the first mover's seat, places three marks. The other player chooses a side, or
 * places two more and lets the opener choose. Marks alternate throughout, so the position knows
 * nothing of this.
 */
#pragma once

#include "rules/position.h"

enum opening_rule {
    OPENING_NONE,
    OPENING_SWAP2,
    OPENING_RULE_COUNT
};

enum opening_choice {
    CHOICE_X = MARK_X,
    CHOICE_O = MARK_O,
    CHOICE_MORE,
    CHOICE_COUNT
};

/* As the API and the database spell them. */
extern const char *const opening_rule_names[OPENING_RULE_COUNT];
extern const char *const choice_names[CHOICE_COUNT];

struct opening {
    int length;       /* in marks: 3, or 5 after "more", or 0 in a game with no opening */
    enum mark chosen; /* the side that the last chooser took, or MARK_NONE */
};

/* Fails with ERR_BAD_REQUEST unless the rule suits the mode. */
enum error opening_check_rule(enum opening_rule rule, struct mode mode);

struct opening opening_start(enum opening_rule rule);

/* Whether the sides have yet to be chosen. */
bool opening_is_under_way(struct opening opening);

/* Whether the second player has yet to do anything. */
bool opening_awaits_second_player(struct opening opening);

/* How many marks the seat that acts must still place before a choice. */
int opening_marks_to_place(struct opening opening, const struct position *position);

/* The choices that are open now are the first this many of `enum opening_choice`. */
int opening_choice_count(struct opening opening, const struct position *position);

/* The seat that must act next, in the opening or after it. */
enum mark opening_seat_to_act(struct opening opening, const struct position *position);

/* The seat that is now held by the player who placed mark number `ply`, counted from 0. */
enum mark opening_seat_of_ply(struct opening opening, const struct position *position, int ply);

/* Whether the players have exchanged seats. */
bool opening_has_swapped(struct opening opening, const struct position *position);

/* The choice must be open. */
void opening_choose(struct opening *opening, enum opening_choice choice);

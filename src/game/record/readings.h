/*
 * Chooses among the ways to understand a text. Few notations name their mode, and some look alike,
 * so a reader lists the candidates, most likely first, and the rules of the game decide.
 */
#pragma once

#include "game/record/record.h"

struct candidate {
    struct reading reading;
    int min_moves;     /* for an unlikely one: how many legal moves it takes to be believed */
    bool is_long_shot; /* if it fails, the text was surely not meant that way */
};

struct candidates {
    struct candidate at[RECORD_MAX_READINGS];
    int count;
    bool mode_is_given; /* by the text or the caller, so that it needs no note */
};

/* Adds a candidate, unless it is there already or the notation does not fit the mode. */
void candidates_add(struct candidates *candidates, struct candidate candidate);

/* Adds it under its own rule, and then under each other rule that its board has. */
void candidates_add_rules(struct candidates *candidates, struct candidate candidate);

/*
 * Plays a text's moves on the record's position, which has been started in the reading's mode. On
 * a failure, the position holds the moves before it.
 */
typedef enum error reading_player(const void *source, enum notation notation,
                                  struct record *record);

/*
 * Takes the first candidate that is legal, and lists the others that are. If none is, it fails as
 * the one that got furthest did. The record comes with its tags, its notes and its position's
 * `first`.
 */
enum error readings_choose(const struct candidates *candidates, reading_player *play,
                           const void *source, struct record *record);

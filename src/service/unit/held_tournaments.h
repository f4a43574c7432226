/*
 * The tournaments that a unit holds. Holding one guards its entrants and pairings too, which are
 * written as soon as they change. Its own row is written once, when the unit ends.
 */
#pragma once

#include "service/unit/unit.h"
#include "tournament/tournament.h"

extern const struct row_kind tournament_rows;

/* As a command type's `declare`: wants the tournament that is the command's subject. */
void unit_want_tournament_of(struct command *command, struct unit *unit);

/* It comes with its entrants, and room for the batch's newcomers, but without its pairings. */
enum error unit_hold_tournament(struct unit *unit, const char *id, struct tournament **tournament);

/*
 * Holds it without reading its entrants, which are NULL unless an earlier command read them. One
 * that cannot be read is held too: it has only its id, and can only be given a new version.
 */
enum error unit_hold_tournament_row(struct unit *unit, const char *id,
                                    struct tournament **tournament);

/* Holds the command's subject, and fails with ERR_NOT_ALLOWED unless the caller organises it. */
enum error unit_hold_own_tournament(struct unit *unit, const struct command *command,
                                    struct tournament **tournament);

/* Gives it a new version. If it is running, the pairer looks at it again soon. */
void unit_change_tournament(struct unit *unit, struct tournament *tournament);

/* Has the pairer look at it again at this time and no sooner, or with 0 only after a change. */
void unit_plan_tournament_check(struct unit *unit, struct tournament *tournament, int64_t at_ms);

/* For endings.c. */
enum error unit_hold_tournament_of(struct unit *unit, const struct game *game);
enum error unit_record_tournament_games(struct unit *unit, struct game *const *games, size_t count);

/*
 * Surveys the ladders: it walks down each and leaves a milestone every few hundred rows, from which
 * leaderboard_find counts. The servers take turns, and each survey puts off the next by a minute.
 */
#pragma once

#include "store/db/db.h"

/* Sets `claimed` if a survey is due and no other server has taken it. */
enum error milestones_claim_survey(struct db *db, bool *claimed);

/* Replaces the milestones of a mode, or of ALL_MODES. It holds no lock while it walks. */
enum error milestones_survey(struct db *db, const char *mode);

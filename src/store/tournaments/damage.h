/* What follows when a tournament's row, or one of its entrants or pairings, makes no sense. */
#pragma once

#include "base/error.h"

/* Logs it, and fails with ERR_INTERNAL and CAUSE_UNREADABLE. */
enum error damage_report(const char *tournament_id);

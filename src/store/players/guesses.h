/*
 * Slows the guessing of one name's password, across all servers. One address runs out of guesses
 * long before the name does, so a stranger cannot keep the owner out from there.
 */
#pragma once

#include "base/names/name.h"
#include "store/db/db.h"

/*
 * Counts a guess before it is checked, so that guesses sent together count too. If there have been
 * too many it counts nothing, and fails with ERR_RATE_LIMITED.
 */
enum error guesses_count(struct db *db, const struct name *name, const char *address);

/* Takes back a guess that was right. */
enum error guesses_refund(struct db *db, const struct name *name, const char *address);

/* Deletes some of what has been forgiven. */
enum error guesses_tidy(struct db *db);

/* Checks, before any work starts, that Noughts can run on a database. */
#pragma once

#include "base/error.h"

enum {
    POSTGRES_OLDEST_MAJOR = 15
};

/*
 * Refuses a server that is too old or not in UTF-8, a pooler that shares sessions between clients,
 * and a role or database that allows fewer than `connections`. The failure says what to change.
 */
enum error suitability_check(const char *url, int connections);

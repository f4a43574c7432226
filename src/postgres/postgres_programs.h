/* Finds PostgreSQL's programs, of which several major versions may be installed side by side. */
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "store/db/migrate.h"

enum {
    POSTGRES_NEWEST = INT_MAX,
};

struct postgres_program {
    char path[PATH_MAX];
    int major;
};

/*
 * Finds the supported version of `name` that is nearest to `major`, the newer ones first. It looks
 * in `folder`, or if that is NULL, on PATH and where distributions keep PostgreSQL.
 */
bool postgres_programs_find(const char *folder, const char *name, int major,
                            struct postgres_program *found);

/* The path of another program of the same installation. */
void postgres_programs_sibling(const struct postgres_program *program, const char *name,
                               char path[static PATH_MAX]);

/* Backups, in pg_dump's custom format, made and read by PostgreSQL's own programs. */
#pragma once

#include "base/error.h"

struct dump_database {
    const char *url;
    int url_fd;               /* that a child must keep to follow the URL, or 0 */
    const char *programs_dir; /* NULL to search for PostgreSQL */
};

/* Writes one consistent snapshot. A server may go on meanwhile. */
enum error dump_write(const struct dump_database *database, int output_fd);

/*
 * Replaces a database that holds no games with a backup, wholly or not at all, and migrates it.
 * The file must be one that can be read twice.
 */
enum error dump_restore(const struct dump_database *database, int input_fd);

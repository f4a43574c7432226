/* Backups, in pg_dump's custom format, made and read by PostgreSQL's own programs. */
#pragma once

#include "base/error.h"

struct dump_database {
    const char *url;
    int url_fd;               /* the descriptor that the URL's socket path goes through, or 0 */
    const char *programs_dir; /* NULL to search for PostgreSQL */
};

/* Writes one consistent snapshot. A server may go on meanwhile. */
enum error dump_write(const struct dump_database *database, int output_fd);

/*
 * Replaces a database that holds no games with a backup, wholly or not at all, and migrates it.
 * The file must be seekable. The server may be older than the one that the backup came from.
 */
enum error dump_restore(const struct dump_database *database, int input_fd);

/*
 * The database that a command works on: the one at a URL, or else a private one in a data folder.
 * Use it from the main thread.
 */
#pragma once

#include <stddef.h>

#include "cli/subcommand.h"
#include "postgres/dump.h"

struct database;

struct database_options {
    const char *url;
    const char *data_dir;
    const char *postgres_bin;
};

/* The rows of a table of flags, for a `struct database_options` at `base` within the options. */
/* clang-format off */
#define DATABASE_FLAGS(base)                                                                       \
    {.name = "database", .value_name = "URL", .variable = "DATABASE_URL",                          \
     .offset = (base) + offsetof(struct database_options, url),                                    \
     .help = "The PostgreSQL database to use (default: a private one)"},                           \
    {.name = "data-dir", .value_name = "DIR",                                                      \
     .offset = (base) + offsetof(struct database_options, data_dir),                               \
     .help = "Where the private database lives (default: $XDG_DATA_HOME/noughts)"},                \
    {.name = "postgres-bin", .value_name = "DIR",                                                  \
     .offset = (base) + offsetof(struct database_options, postgres_bin),                           \
     .help = "The folder of PostgreSQL's programs (default: search for it)"}
/* clang-format on */

enum database_use {
    DATABASE_SERVE,   /* refuses a data folder that another server holds */
    DATABASE_VISIT,   /* uses a running server's private database, or else starts it */
    DATABASE_INSPECT, /* the same, but never makes a new private database */
};

/* Starts the private database if there is no URL, and checks the connection. */
enum error database_open(const struct database_options *options, enum database_use use,
                         struct database **database);

/* Stops a private database that this process started. `database` may be NULL. */
void database_close(struct database *database);

enum error database_migrate(struct database *database);

/* For libpq. It lives as long as `database`. */
const char *database_url(const struct database *database);

struct dump_database database_for_dump(const struct database *database);

/* Restarts a private database that has died, without waiting. Call it twice a second. */
void database_supervise(struct database *database);

/*
 * A PostgreSQL that this program runs itself, in a data folder, on a Unix socket with no TCP port.
 * Use it from the main thread.
 */
#pragma once

#include <stdbool.h>

#include "base/error.h"

struct private_postgres;

struct private_postgres_config {
    const char *data_dir;
    const char *programs_dir; /* NULL to search for PostgreSQL */
    bool for_server;          /* only one server may use a folder; other commands share it */
    bool must_exist;
};

/*
 * Makes the database if it is new, starts it unless a server has, and waits until it answers. It
 * removes every PG* variable from the environment, so call it before starting any thread.
 */
enum error private_postgres_open(const struct private_postgres_config *config,
                                 struct private_postgres **postgres);

/* Stops the database, if this process started it. `postgres` may be NULL. */
void private_postgres_close(struct private_postgres *postgres);

/* For libpq. It works in this process, and in a child that keeps private_postgres_fd(). */
const char *private_postgres_url(const struct private_postgres *postgres);
int private_postgres_fd(const struct private_postgres *postgres);

/* Starts the database again if it has died. Never waits. */
void private_postgres_supervise(struct private_postgres *postgres);

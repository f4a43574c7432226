/*
 * A connection for an operator's work, such as migrating. Unlike the server's, it lets a statement
 * take as long as it needs, and its failures are worded for the operator. Only store/ uses it.
 */
#pragma once

#include <libpq-fe.h>

#include "base/error.h"

/* Close it with PQfinish. No failure repeats any part of the URL's password. */
enum error maintenance_connect(const char *url, PGconn **connection);

/* Runs one or more statements. */
enum error maintenance_run(PGconn *connection, const char *sql);

/* Runs a query for one whole number. */
enum error maintenance_number(PGconn *connection, const char *sql, int *number);

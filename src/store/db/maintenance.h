/*
 * A connection for an operator's work, such as migrating. Unlike the server's, it lets a statement
 * take as long as it needs, and its failures are worded for the operator.
 */
#pragma once

#include <libpq-fe.h>

#include "base/error.h"

/* Close it with PQfinish. No failure repeats any part of the URL's password. */
enum error maintenance_connect(const char *url, PGconn **connection);

/* Joins what libpq says of a failed connection, a line for each host, into one phrase. */
void maintenance_describe_failure(const PGconn *connection, char *phrase, size_t size);

/* Turns a result that failed into an error, and releases it. */
enum error maintenance_take_result(const PGconn *connection, PGresult *result);

/* Runs one or more statements. The last may start a COPY. */
enum error maintenance_run(PGconn *connection, const char *sql);

/* Runs a query for one whole number. */
enum error maintenance_number(PGconn *connection, const char *sql, int *number);

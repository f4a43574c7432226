#include "store/db/suitability.h"

#include <poll.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "store/db/maintenance.h"

enum {
    POOLER_ROUNDS = 4,
    POOLER_WAIT_MS = 2 * SECOND_MS,
};

static enum error check_server(PGconn *connection)
{
    int major = PQserverVersion(connection) / 10000;
    if (major < POSTGRES_OLDEST_MAJOR)
        return FAIL(ERR_INTERNAL, "The database runs PostgreSQL %d; use version %d or later.",
                    major, POSTGRES_OLDEST_MAJOR);

    const char *encoding = PQparameterStatus(connection, "server_encoding");
    if (encoding && !text_equal(encoding, "UTF8"))
        return FAIL(ERR_INTERNAL,
                    "The database's encoding is %s; make one in UTF-8 with "
                    "createdb --encoding=UTF8 --locale=C --template=template0 NAME.",
                    encoding);
    return OK;
}

/* A limit of -1 is none, and no limit applies to a superuser. */
static enum error check_limits(PGconn *connection, int needed)
{
    static const struct {
        const char *holder, *command, *sql;
    } limits[] = {
        {"URL's user", "ALTER ROLE",
         "SELECT CASE WHEN rolsuper THEN -1 ELSE rolconnlimit END"
         " FROM pg_roles WHERE rolname = session_user"},
        {"database", "ALTER DATABASE",
         "SELECT CASE WHEN rolsuper THEN -1 ELSE datconnlimit END FROM pg_roles, pg_database"
         " WHERE rolname = session_user AND datname = current_database()"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        int limit;
        TRY(maintenance_number(connection, limits[i].sql, &limit));
        if (limit >= 0 && limit < needed)
            return FAIL(ERR_INTERNAL,
                        "The %s has a connection limit of %d, and each server needs %d "
                        "connections; raise it with %s NAME CONNECTION LIMIT %d.",
                        limits[i].holder, limit, needed, limits[i].command, needed);
    }
    return OK;
}

/* The id of the process that answers, or 0 if none does, as when a pooler has no free session. */
static int ask_backend(PGconn *connection)
{
    struct pollfd socket = {PQsocket(connection), POLLIN, 0};
    if (!PQsendQuery(connection, "SELECT pg_backend_pid()") ||
        poll(&socket, 1, POOLER_WAIT_MS) <= 0)
        return 0;

    int backend = 0;
    for (PGresult *result; (result = PQgetResult(connection)); PQclear(result))
        if (PQntuples(result) == 1)
            backend = (int)strtol(PQgetvalue(result, 0, 0), NULL, 10);
    return backend;
}

/*
 * With a session of its own, each of two clients always reaches the same process, and never the
 * other's. A pooler that reuses its latest session breaks the second rule, and one that takes its
 * sessions in turn breaks the first.
 */
static bool shares_sessions(PGconn *connections[static 2])
{
    int own[2] = {0, 0};
    for (int ask = 0; ask < 4 * POOLER_ROUNDS; ask++) {
        int client = ask / 2 % 2;
        int backend = ask_backend(connections[client]);
        if (backend == 0)
            return false;
        if (backend == own[1 - client] || (own[client] != 0 && backend != own[client]))
            return true;
        own[client] = backend;
    }
    return false;
}

static enum error check_pooler(const char *url, PGconn *connection)
{
    /* A pooler makes up the process id that it gives a client on connecting. */
    int backend;
    TRY(maintenance_number(connection, "SELECT pg_backend_pid()", &backend));
    if (backend == PQbackendPID(connection))
        return OK;

    PGconn *connections[2] = {connection, NULL};
    TRY(maintenance_connect(url, &connections[1]));
    bool shared = shares_sessions(connections);
    PQfinish(connections[1]);
    if (shared)
        return FAIL(ERR_INTERNAL,
                    "The database URL leads to a pooler in transaction or statement mode, which "
                    "mixes up prepared statements and loses notifications; give PostgreSQL's own "
                    "port, or set PgBouncer's pool_mode = session.");
    return OK;
}

enum error suitability_check(const char *url, int connections)
{
    PGconn *connection;
    TRY(maintenance_connect(url, &connection));
    enum error error = check_server(connection);
    if (error == OK)
        error = check_limits(connection, connections);
    if (error == OK)
        error = check_pooler(url, connection);
    PQfinish(connection);
    return error;
}

#include "store/db/sql_script.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "store/db/maintenance.h"

struct runner {
    PGconn *connection;
    FILE *script;
    char *line; /* the latest one read, with its newline */
    size_t line_capacity;
    struct buffer unsent; /* statements wait here until a COPY, or the script's end */
    bool past_preamble;
};

static bool read_line(struct runner *runner)
{
    return getline(&runner->line, &runner->line_capacity, runner->script) > 0;
}

/* These protect psql from a hostile dump, and are not SQL. */
static bool is_psql_command(const char *line)
{
    return text_starts_with(line, "\\restrict ") || text_starts_with(line, "\\unrestrict ");
}

static bool may_be_preamble(const char *line)
{
    static const char *const starts[] = {"\n", "--", "\\", "BEGIN;", "SET ", "SELECT pg_catalog."};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(line, starts[i]))
            return true;
    return false;
}

static bool sets_unknown_option(PGconn *connection, const char *line)
{
    char name[64];
    if (sscanf(line, "SET %63[a-z_] =", name) != 1)
        return false;
    PGresult *result = PQexecParams(connection, "SELECT current_setting($1, true)", 1, NULL,
                                    (const char *[]){name}, NULL, NULL, 0);
    bool unknown = PQntuples(result) == 1 && PQgetisnull(result, 0, 0);
    PQclear(result);
    return unknown;
}

static bool starts_copy(const char *line)
{
    return text_starts_with(line, "COPY ") && strstr(line, " FROM stdin;\n");
}

/* Sends the unsent statements, which end in a COPY, and then the rows that follow it. */
static enum error copy_rows(struct runner *runner)
{
    PGconn *connection = runner->connection;
    TRY(maintenance_run(connection, buffer_text(&runner->unsent)));
    buffer_truncate(&runner->unsent, 0);

    bool whole = false;
    while (!whole && read_line(runner)) {
        whole = text_equal(runner->line, "\\.\n");
        if (!whole && PQputCopyData(connection, runner->line, (int)strlen(runner->line)) != 1)
            break;
    }
    PQputCopyEnd(connection, whole ? NULL : "the rows stop early");
    return maintenance_take_result(connection, PQgetResult(connection));
}

static enum error run(struct runner *runner)
{
    while (read_line(runner)) {
        const char *line = runner->line;
        runner->past_preamble |= !may_be_preamble(line);
        if (is_psql_command(line) ||
            (!runner->past_preamble && sets_unknown_option(runner->connection, line)))
            continue;
        buffer_add_text(&runner->unsent, line);
        if (starts_copy(line))
            TRY(copy_rows(runner));
    }
    TRY(maintenance_run(runner->connection, buffer_text(&runner->unsent)));
    if (PQtransactionStatus(runner->connection) != PQTRANS_IDLE)
        return FAIL(ERR_INTERNAL, "The script stops before its COMMIT.");
    return OK;
}

enum error sql_script_run(const char *url, FILE *script)
{
    struct runner runner = {.script = script};
    TRY(maintenance_connect(url, &runner.connection));
    enum error error = run(&runner);
    PQfinish(runner.connection);
    buffer_finish(&runner.unsent);
    free(runner.line);
    return error;
}

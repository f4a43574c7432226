#include "store/db/maintenance.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

enum {
    CAUSE_SIZE = 300 /* leaves room in a sentence for the advice */
};

/* A bare @ or / in a password moves the rest of it into a field that libpq's messages quote. */
static bool may_hold_password(const PQconninfoOption *option)
{
    const char *value = option->val;
    if (!value || !*value)
        return false;
    if (text_equal(option->keyword, "port"))
        return value[strspn(value, "0123456789,")] != '\0';
    if (text_equal(option->keyword, "host") || text_equal(option->keyword, "dbname"))
        return strchr(value, '@') != NULL;
    return false;
}

static enum error check_url(const char *url)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool sound = options != NULL;
    for (const PQconninfoOption *option = options; sound && option->keyword; option++)
        sound = !may_hold_password(option);
    PQconninfoFree(options);

    if (!sound)
        return FAIL(ERR_INTERNAL,
                    "The database URL cannot be read; write it as "
                    "postgresql://USER:PASSWORD@HOST:PORT/NAME, with any @, / or %% in the "
                    "password as %%40, %%2F or %%25.");
    return OK;
}

static int first_line_length(const char *text)
{
    return (int)strcspn(text, "\n");
}

void maintenance_describe_failure(const PGconn *connection, char *phrase, size_t size)
{
    static const char lead[] = "connection to server ";
    struct buffer causes = {0};
    for (const char *line = PQerrorMessage(connection); *line; line += *line == '\n') {
        if (text_starts_with(line, lead))
            line += strlen(lead);
        size_t length = (size_t)first_line_length(line);
        /* An indented line is a general hint. A host that was tried twice repeats its line. */
        if (*line != '\t' && !memmem(buffer_text(&causes), causes.length, line, length))
            buffer_printf(&causes, "%s%.*s", causes.length ? "; " : "", (int)length, line);
        line += length;
    }
    text_copy(phrase, size, buffer_text(&causes));
    buffer_finish(&causes);
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

enum error maintenance_connect(const char *url, PGconn **connection)
{
    TRY(check_url(url));

    /* The URL may override what comes before it. */
    const char *keys[] = {"connect_timeout", "application_name", "dbname", "client_encoding", NULL};
    const char *values[] = {"5", "noughts", url, "UTF8", NULL};
    PGconn *opened = PQconnectdbParams(keys, values, true);
    if (PQstatus(opened) != CONNECTION_OK) {
        char cause[CAUSE_SIZE];
        maintenance_describe_failure(opened, cause, sizeof cause);
        error_explain(
            "The database cannot be reached (%s); check PostgreSQL, "
            "and the URL in --database or DATABASE_URL.",
            cause);
        PQfinish(opened);
        return ERR_UNAVAILABLE;
    }
    PQsetNoticeProcessor(opened, ignore_notice, NULL);
    *connection = opened;
    return OK;
}

static const char *advice_for(const char *sql_state)
{
    static const struct {
        const char *sql_state, *advice;
    } known[] = {
        {"42501", "make the URL's user the owner of the database"},
        {"25006", "give the URL of the primary, or add target_session_attrs=read-write to it"},
        {"42P07", "give Noughts a database of its own"},
    };
    for (size_t i = 0; i < COUNT_OF(known) && sql_state; i++)
        if (text_equal(sql_state, known[i].sql_state))
            return known[i].advice;
    return "see PostgreSQL's log";
}

static enum error check_result(const PGconn *connection, const PGresult *result)
{
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_COPY_IN)
        return OK;

    const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!cause)
        cause = PQerrorMessage(connection);
    return FAIL(ERR_INTERNAL, "The database refused a statement (%.*s); %s.",
                first_line_length(cause), cause,
                advice_for(PQresultErrorField(result, PG_DIAG_SQLSTATE)));
}

enum error maintenance_take_result(const PGconn *connection, PGresult *result)
{
    enum error error = check_result(connection, result);
    PQclear(result);
    return error;
}

enum error maintenance_run(PGconn *connection, const char *sql)
{
    return maintenance_take_result(connection, PQexec(connection, sql));
}

enum error maintenance_number(PGconn *connection, const char *sql, int *number)
{
    PGresult *result = PQexec(connection, sql);
    enum error error = check_result(connection, result);
    *number = PQntuples(result) == 1 ? (int)strtol(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    PQclear(result);
    return error;
}

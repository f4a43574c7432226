#include "store/db/db.h"

#include <errno.h>
#include <libpq-fe.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/db/maintenance.h"

enum {
    REPLY_TIMEOUT_MS = 5 * SECOND_MS, /* longer than statement_timeout, so only silence meets it */
    LONG_WORK_TIMEOUT_MS = DAY_MS,
    SLOW_CONNECT_MS = SECOND_MS,
    CONNECT_PAUSE_MS = 100,
    CONNECT_LOG_INTERVAL_MS = MINUTE_MS,
};

/*
 * Every statement here is a lookup by an index, and each is planned once for the life of a
 * connection. The planner's other methods are off, or a plan made while a table was small would go
 * on scanning it as it grew.
 */
static const char short_work_settings[] =
    "SET statement_timeout = '4s'; SET lock_timeout = '1s';"
    "SET idle_in_transaction_session_timeout = '5s'; SET jit = off;"
    "SET default_transaction_isolation = 'read committed';"
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;"
    "SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
    "SET enable_memoize = off; SET max_parallel_workers_per_gather = 0";

static const char long_work_settings[] = "SET statement_timeout = 0; SET lock_timeout = 0";

struct db {
    char *url;
    bool long_work;
    PGconn *connection;
    uint64_t connection_number;
    int64_t connect_after_ms;
    int64_t log_after_ms; /* when a failure to connect may next be logged */
    bool in_transaction;
    bool transaction_failed;
    bool timed_out;

    const char **prepared;
    int prepared_count;

    PGresult *rows;
    int row;
    int column;
    PGnotify *notice;

    char sql_state[6];
    char message[ERROR_DETAIL_SIZE];
};

struct db *db_create(const char *url)
{
    struct db *db = memory_alloc(sizeof *db);
    db->url = memory_copy_text(url);
    return db;
}

static void disconnect(struct db *db)
{
    PQfinish(db->connection);
    db->connection = NULL;
    db->prepared_count = 0;
}

void db_destroy(struct db *db)
{
    disconnect(db);
    PQclear(db->rows);
    PQfreemem(db->notice);
    free(db->prepared);
    free(db->url);
    free(db);
}

bool db_is_connected(const struct db *db)
{
    return db->connection != NULL;
}

uint64_t db_connection_number(const struct db *db)
{
    return db->connection_number;
}

bool db_transaction_has_failed(const struct db *db)
{
    return db->transaction_failed || !db->connection;
}

const char *db_message(const struct db *db)
{
    return db->message;
}

bool db_was_duplicate(const struct db *db)
{
    return text_equal(db->sql_state, "23505");
}

bool db_was_out_of_space(const struct db *db)
{
    return text_equal(db->sql_state, "53100");
}

void db_allow_long_work(struct db *db)
{
    db->long_work = true;
    disconnect(db);
}

static void keep_message(struct db *db, const char *sql_state, const char *message)
{
    text_copy(db->sql_state, sizeof db->sql_state, sql_state);
    text_copy(db->message, sizeof db->message, message);
    db->message[strcspn(db->message, "\n")] = '\0';
}

static enum error unavailable(void)
{
    return FAIL(ERR_UNAVAILABLE, "The database is not answering; try again in a moment.");
}

static enum error lose_connection(struct db *db)
{
    keep_message(db, "", "no answer in time");
    if (!db->timed_out)
        maintenance_describe_failure(db->connection, db->message, sizeof db->message);
    disconnect(db);
    return unavailable();
}

/* Turns the kept SQLSTATE into an error. */
static enum error classify(struct db *db)
{
    const char *state = db->sql_state;
    bool connection_is_useless = state[0] == '\0' || text_starts_with(state, "08") ||
                                 text_starts_with(state, "57P") ||
                                 text_equal(state, "25006") /* now a standby */;
    if (connection_is_useless) {
        disconnect(db);
        return unavailable();
    }
    if (!db_was_duplicate(db))
        log_warning("database: %s (%s)", db->message, state);

    bool passing = text_starts_with(state, "40") || text_starts_with(state, "53") ||
                   text_equal(state, "55P03") || text_equal(state, "57014");
    if (passing)
        return FAIL(ERR_UNAVAILABLE, "The database is busy; try again in a moment.");
    return FAIL(ERR_INTERNAL, "The database refused a statement; the server's log says why.");
}

/* Sends what is buffered and reads what has come, waiting for either until `deadline_ms`. */
static bool exchange_bytes(struct db *db, int64_t deadline_ms)
{
    int unsent = PQflush(db->connection);
    if (unsent < 0)
        return false;

    struct pollfd socket = {PQsocket(db->connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
    int ready = poll(&socket, 1, (int)MAX(0, deadline_ms - clock_now_ms()));
    db->timed_out = ready == 0;
    if (ready < 0)
        return errno == EINTR;
    return ready > 0 && PQconsumeInput(db->connection);
}

/* Keeps the last result's rows and the first failure. Returns whether this result failed. */
static bool take_result(struct db *db, PGresult *result, bool failed_before)
{
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK) {
        PQclear(db->rows);
        db->rows = result;
        db->row = -1;
        return false;
    }

    bool failed = status == PGRES_FATAL_ERROR;
    if (failed && !failed_before) {
        const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        keep_message(db, state ? state : "", PQresultErrorMessage(result));
    }
    PQclear(result);
    return failed;
}

/*
 * Reads the results of all that was sent. In a pipeline that means up to the Sync, since an error
 * can follow the last statement's success.
 */
static enum error collect(struct db *db)
{
    bool pipelined = PQpipelineStatus(db->connection) != PQ_PIPELINE_OFF;
    if (pipelined && !PQpipelineSync(db->connection))
        return lose_connection(db);

    int64_t deadline_ms =
        clock_now_ms() + (db->long_work ? LONG_WORK_TIMEOUT_MS : REPLY_TIMEOUT_MS);
    bool failed = false;
    for (bool done = false; !done;) {
        while (PQisBusy(db->connection)) {
            if (!exchange_bytes(db, deadline_ms))
                return lose_connection(db);
        }
        if (PQstatus(db->connection) != CONNECTION_OK)
            return lose_connection(db);

        PGresult *result = PQgetResult(db->connection);
        done = pipelined ? result && PQresultStatus(result) == PGRES_PIPELINE_SYNC : !result;
        if (result && take_result(db, result, failed))
            failed = true;
    }
    db->transaction_failed = db->transaction_failed || failed;
    return failed ? classify(db) : OK;
}

/* A script cannot run in a pipeline, and a connection otherwise stays in one. */
static enum error run_script(struct db *db, const char *script)
{
    if (!PQexitPipelineMode(db->connection) || !PQsendQuery(db->connection, script))
        return lose_connection(db);
    enum error error = collect(db);
    if (db->connection)
        PQenterPipelineMode(db->connection);
    return error;
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

static enum error open_connection(struct db *db)
{
    /* Settings in the URL override those before it. */
    static const char *const keywords[] = {
        "fallback_application_name",
        "connect_timeout",
        "keepalives_idle",
        "tcp_user_timeout",
        "dbname",
        "client_encoding",
        NULL,
    };
    const char *const values[] = {"noughts", "2", "30", "10000", db->url, "UTF8", NULL};

    int64_t started_ms = clock_now_ms();
    if (started_ms < db->connect_after_ms)
        return unavailable();

    db->timed_out = false;
    db->connection_number++;
    db->connection = PQconnectdbParams(keywords, values, true);
    if (PQstatus(db->connection) != CONNECTION_OK) {
        /* Without a pause, each request that queued meanwhile would wait out a timeout in turn. */
        if (clock_now_ms() - started_ms > SLOW_CONNECT_MS)
            db->connect_after_ms = clock_now_ms() + CONNECT_PAUSE_MS;
        return lose_connection(db);
    }

    PQsetNoticeProcessor(db->connection, ignore_notice, NULL);
    PQsetnonblocking(db->connection, true);
    enum error error = run_script(db, db->long_work ? long_work_settings : short_work_settings);
    if (error != OK)
        disconnect(db);
    return error;
}

/* An idle connection has nothing to read, unless the server has said goodbye or notified it. */
static bool was_closed_while_idle(struct db *db)
{
    struct pollfd socket = {PQsocket(db->connection), POLLRDHUP, 0};
    return poll(&socket, 1, 0) > 0;
}

/* Clients hear only that the database is away. The operator needs the cause, such as a limit. */
static enum error connect_or_log(struct db *db)
{
    enum error error = open_connection(db);
    if (error == OK) {
        db->log_after_ms = 0;
    } else if (clock_now_ms() >= db->log_after_ms) {
        db->log_after_ms = clock_now_ms() + CONNECT_LOG_INTERVAL_MS;
        log_warning("cannot connect to the database: %s", db->message);
    }
    return error;
}

enum error db_connect(struct db *db)
{
    if (db->in_transaction)
        return db->connection ? OK : unavailable();
    if (db->connection && was_closed_while_idle(db))
        disconnect(db);
    return db->connection ? OK : connect_or_log(db);
}

/* Turns each $? into $1, $2 and so on. */
static void number_parameters(const char *sql, struct buffer *numbered)
{
    int count = 0;
    for (const char *mark; (mark = strstr(sql, "$?")); sql = mark + strlen("$?"))
        buffer_printf(numbered, "%.*s$%d", (int)(mark - sql), sql, ++count);
    buffer_add_text(numbered, sql);
}

/* Finds the name of a statement, preparing it the first time. */
static enum error prepare(struct db *db, const char *sql, char name[static DB_NUMBER_SIZE])
{
    int index = 0;
    while (index < db->prepared_count && db->prepared[index] != sql)
        index++;
    db_format_int(name, index);
    if (index < db->prepared_count)
        return OK;

    struct buffer numbered = {0};
    number_parameters(sql, &numbered);
    bool sent = PQsendPrepare(db->connection, name, buffer_text(&numbered), 0, NULL);
    buffer_finish(&numbered);
    if (!sent)
        return lose_connection(db);
    TRY(collect(db));
    db->prepared = memory_resize(db->prepared, (size_t)(index + 1) * sizeof *db->prepared);
    db->prepared[db->prepared_count++] = sql;
    return OK;
}

enum error db_defer(struct db *db, const char *sql, struct db_params params)
{
    char name[DB_NUMBER_SIZE];
    TRY(db_connect(db));
    TRY(prepare(db, sql, name));
    if (!PQsendQueryPrepared(db->connection, name, params.count, params.values, NULL, NULL, 0))
        return lose_connection(db);
    return OK;
}

static enum error run_once(struct db *db, const char *sql, struct db_params params)
{
    TRY(db_defer(db, sql, params));
    return collect(db);
}

enum error db_run(struct db *db, const char *sql, struct db_params params)
{
    bool may_retry = db->connection && !db->in_transaction && text_starts_with(sql, "SELECT");
    enum error error = run_once(db, sql, params);
    if (error != OK && may_retry && !db->connection && !db->timed_out)
        return run_once(db, sql, params);
    return error;
}

enum error db_run_script(struct db *db, const char *script)
{
    TRY(db_connect(db));
    if (db->in_transaction)
        TRY(collect(db)); /* what was deferred */
    return run_script(db, script);
}

enum error db_begin(struct db *db)
{
    TRY(db_defer(db, "BEGIN", DB_NO_PARAMS));
    db->in_transaction = true;
    db->transaction_failed = false;
    return OK;
}

enum error db_begin_snapshot(struct db *db)
{
    TRY(db_begin(db));
    return db_defer(db, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", DB_NO_PARAMS);
}

/* Keeps the account of the failure that led here. */
static void roll_back(struct db *db)
{
    struct failure cause;
    failure_keep(&cause, ERR_INTERNAL);
    if (db->connection)
        (void)collect(db);
    if (db->connection && PQtransactionStatus(db->connection) != PQTRANS_IDLE &&
        run_script(db, "ROLLBACK") != OK)
        disconnect(db);
    (void)failure_raise(&cause);
}

enum error db_end(struct db *db, enum error error)
{
    if (error == OK)
        error = db_run(db, "COMMIT", DB_NO_PARAMS);
    if (error == OK && !text_equal(PQcmdStatus(db->rows), "COMMIT"))
        error = FAIL(ERR_INTERNAL, "A transaction went on after one of its statements failed.");
    if (error != OK)
        roll_back(db);
    db->in_transaction = false;
    return error;
}

size_t db_row_count(const struct db *db)
{
    return (size_t)PQntuples(db->rows);
}

bool db_next_row(struct db *db)
{
    db->column = 0;
    return ++db->row < PQntuples(db->rows);
}

const char *db_read_text(struct db *db)
{
    return PQgetvalue(db->rows, db->row, db->column++);
}

enum error db_wait_for_notice(struct db *db, int timeout_ms, const char **payload)
{
    if (!db->connection)
        return unavailable();

    PQfreemem(db->notice);
    db->notice = PQnotifies(db->connection);
    if (!db->notice) {
        db->timed_out = false;
        if (!exchange_bytes(db, clock_now_ms() + timeout_ms) && !db->timed_out)
            return lose_connection(db);
        db->notice = PQnotifies(db->connection);
    }
    *payload = db->notice ? db->notice->extra : NULL;
    return OK;
}

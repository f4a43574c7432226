/*
 * One connection to PostgreSQL, for one thread. It connects when it is needed, prepares each
 * statement once, and never waits for ever. A database that is away, slow or locked gives
 * ERR_UNAVAILABLE, and any other failure ERR_INTERNAL.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/secrets/secret.h"

struct db;

/* The cause of an ERR_INTERNAL about one row that is damaged, or that a newer version wrote. */
#define CAUSE_UNREADABLE "unreadable"

/*
 * Names one version of a row: it is the number of the transaction that wrote it, which PostgreSQL
 * calls xmin. While a row keeps its stamp, nobody has written it.
 */
typedef uint32_t db_stamp_t;

struct db *db_create(const char *url);
void db_destroy(struct db *db);

/* Connects now, if it is not connected. */
enum error db_connect(struct db *db);

/* After a failure, false means that the fate of a commit is unknown. */
bool db_is_connected(const struct db *db);

/* Counts its connections from 1, so that a reconnection can be noticed. */
uint64_t db_connection_number(const struct db *db);

/* PostgreSQL's own words for the latest failure. They are for operators, not for clients. */
const char *db_message(const struct db *db);

/* Lifts the time limits and the planner's restrictions, for migrations and other bulk work. */
void db_allow_long_work(struct db *db);

/* A transaction reads `TRY(db_begin(db)); return db_end(db, work(db));`. */
enum error db_begin(struct db *db);

/* The same, for reads that must all see one moment. */
enum error db_begin_snapshot(struct db *db);

/* Commits if `error` is OK, and otherwise rolls back and returns it. */
enum error db_end(struct db *db, enum error error);

/* Whether a statement has failed since db_begin, so that the transaction can only roll back. */
bool db_transaction_has_failed(const struct db *db);

/* The rest is for this folder, where all SQL lives. */

/* Parameters as text, with NULL for SQL's NULL: DB_PARAMS(name, DB_INT(id)). */
struct db_params {
    int count;
    const char *const *values;
};

#define DB_PARAMS(...)                                                                             \
    ((struct db_params){(int)COUNT_OF(((const char *[]){__VA_ARGS__})),                            \
                        (const char *[]){__VA_ARGS__}})
#define DB_NO_PARAMS ((struct db_params){0})
#define DB_BOOL(value) ((value) ? "t" : "f")
#define DB_INT(value) db_format_int((char[DB_NUMBER_SIZE]){0}, (value))
#define DB_REAL(value) db_format_real((char[DB_NUMBER_SIZE]){0}, (value))
#define DB_HASH(hash) db_format_hash((char[DB_HASH_SIZE]){0}, (hash))

enum {
    DB_NUMBER_SIZE = 32,
    DB_HASH_SIZE = 2 + 2 * sizeof(struct token_hash) + 1
};

const char *db_format_int(char text[static DB_NUMBER_SIZE], int64_t value);
const char *db_format_real(char text[static DB_NUMBER_SIZE], double value);
const char *db_format_hash(char text[static DB_HASH_SIZE], const struct token_hash *hash);

/*
 * Runs one statement. `sql` must be a constant, as its address names the prepared statement.
 * Its parameters are written $1, $2 and so on, or all as $?, which numbers them in order.
 * Outside a transaction, one that starts with SELECT is tried once more if its connection breaks.
 */
enum error db_run(struct db *db, const char *sql, struct db_params params);

/* In a transaction, sends a statement along with the next one, which reports its failure. */
enum error db_defer(struct db *db, const char *sql, struct db_params params);

/* Runs any number of statements, with no parameters and no rows. */
enum error db_run_script(struct db *db, const char *script);

/* Whether the latest failure was a unique violation. */
bool db_was_duplicate(const struct db *db);

/* Whether the latest failure was for lack of disk space. */
bool db_was_out_of_space(const struct db *db);

/* Reads a whole number as PostgreSQL writes it. An empty text is 0. */
int64_t db_parse_int(const char *text);

size_t db_row_count(const struct db *db);

/* Steps to the next row of the latest db_run. The rows last until the next statement. */
bool db_next_row(struct db *db);

/* Each reads the row's next column. A NULL reads as "", 0 or false. */
const char *db_read_text(struct db *db);
int64_t db_read_int(struct db *db);
double db_read_real(struct db *db);
bool db_read_bool(struct db *db);

/*
 * Waits for a notification on a connection that has run LISTEN. `payload` is NULL if none came, and
 * lasts until the next call. It fails, and does not reconnect, if the connection is lost.
 */
enum error db_wait_for_notice(struct db *db, int timeout_ms, const char **payload);

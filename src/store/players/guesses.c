#include "store/players/guesses.h"

#include "base/buffer.h"
#include "base/clock.h"

static const struct allowance {
    bool for_each_address;
    int at_once;
    int64_t interval_ms; /* one guess is forgiven in this time */
} allowances[] = {
    {true, 10, 30 * (int64_t)SECOND_MS},
    {false, 30, 5 * (int64_t)SECOND_MS},
};

/* A hash, since people type passwords into the wrong field. No name holds a line end. */
static struct token_hash subject_of(const struct allowance *allowance, const struct name *name,
                                    const char *address)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s\n%s", name->key, allowance->for_each_address ? address : "");
    struct token_hash subject = secret_hash(buffer_text(&text));
    buffer_finish(&text);
    return subject;
}

static enum error count(struct db *db, const struct name *name, const char *address)
{
    static const char sql[] =
        "INSERT INTO guesses (subject, forgiven_at_ms) VALUES ($1, steady_ms() + $2) "
        "ON CONFLICT (subject) DO UPDATE"
        "  SET forgiven_at_ms = greatest(guesses.forgiven_at_ms, steady_ms()) + $2 "
        "RETURNING forgiven_at_ms - steady_ms()";

    for (size_t i = 0; i < COUNT_OF(allowances); i++) {
        const struct allowance *allowance = &allowances[i];
        struct token_hash subject = subject_of(allowance, name, address);
        TRY(db_run(db, sql, DB_PARAMS(DB_HASH(&subject), DB_INT(allowance->interval_ms))));
        db_next_row(db);
        int64_t wait_ms = db_read_int(db) - allowance->at_once * allowance->interval_ms;
        if (wait_ms > 0) {
            int wait_s = (int)((wait_ms + SECOND_MS - 1) / SECOND_MS);
            return FAIL_WITH(ERR_RATE_LIMITED, PARAMS(param_number("wait_s", wait_s)),
                             "Too many wrong passwords have been tried; try again in %d s.",
                             wait_s);
        }
    }
    return OK;
}

enum error guesses_count(struct db *db, const struct name *name, const char *address)
{
    TRY(db_begin(db));
    return db_end(db, count(db, name, address));
}

enum error guesses_refund(struct db *db, const struct name *name, const char *address)
{
    static const char sql[] =
        "UPDATE guesses SET forgiven_at_ms = forgiven_at_ms - $2 WHERE subject = $1";
    for (size_t i = 0; i < COUNT_OF(allowances); i++) {
        struct token_hash subject = subject_of(&allowances[i], name, address);
        TRY(db_run(db, sql, DB_PARAMS(DB_HASH(&subject), DB_INT(allowances[i].interval_ms))));
    }
    return OK;
}

enum error guesses_tidy(struct db *db)
{
    static const char sql[] =
        "DELETE FROM guesses WHERE subject = ANY (ARRAY("
        "  SELECT subject FROM guesses WHERE forgiven_at_ms < (SELECT steady_ms())"
        "  LIMIT 10000 FOR UPDATE SKIP LOCKED))";
    return db_run(db, sql, DB_NO_PARAMS);
}

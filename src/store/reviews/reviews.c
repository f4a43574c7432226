#include "store/reviews/reviews.h"

#include "base/arena.h"
#include "base/clock.h"
#include "store/db/notices.h"
#include "store/reviews/review_row.h"

enum {
    MAX_FINISHED = 10000,
    MAX_QUEUED = 1000,
    MAX_QUEUED_OF_A_GROUP = 120,
    HOLD_MS = 5 * SECOND_MS,
    UNREADABLE_REST_MS = 60 * MINUTE_MS,

    /* How far a review is put back for each that its asker has queued: longer than one takes. */
    GROUP_DELAY_MS = 10 * SECOND_MS,
    MEMBER_DELAY_MS = MINUTE_MS,

    /* Enough to tell the askers in the queue apart, and too little to say who they are. */
    ASKER_MASK = 0xffff,

    NO_SENDER = 0, /* so that this server heeds its own notice too */
};

#define QUEUED "turn_at_ms IS NOT NULL"

enum error reviews_not_found(const char *id)
{
    return FAIL(ERR_NOT_FOUND, "There is no review with the id \"%.40s\".", id);
}

enum error reviews_find(struct db *db, const char *id, struct stored_review *stored)
{
    static const char sql[] = "SELECT " REVIEW_COLUMNS
                              ", CASE WHEN held_until_ms = 0 THEN ("
                              "  SELECT count(*) FROM reviews q WHERE q." QUEUED
                              " AND q.held_until_ms = 0"
                              "   AND (q.turn_at_ms, q.id) <= (r.turn_at_ms, r.id)) END"
                              " FROM reviews r WHERE id = $1";

    TRY(db_run(db, sql, DB_PARAMS(id)));
    if (!db_next_row(db))
        return reviews_not_found(id);
    TRY(review_row_read(db, &stored->review));
    stored->place = (int)db_read_int(db);
    return OK;
}

/* A row that cannot be read is only deleted, since it can be worked out again. */
static enum error renew(struct db *db, const char *id, bool *is_stored)
{
    static const char touch[] =
        "UPDATE reviews SET asked_at_ms = now_ms() WHERE id = $1 RETURNING " REVIEW_COLUMNS;
    static const char delete[] = "DELETE FROM reviews WHERE id = $1";

    TRY(db_run(db, touch, DB_PARAMS(id)));
    *is_stored = db_next_row(db);
    struct review review;
    if (!*is_stored || review_row_read(db, &review) == OK)
        return OK;
    *is_stored = false;
    return db_run(db, delete, DB_PARAMS(id));
}

static enum error find_delay(struct db *db, int64_t group, int64_t member, int64_t *delay_ms)
{
    static const char sql[] =
        "SELECT count(*), count(*) FILTER (WHERE asker_group = $1),"
        " count(*) FILTER (WHERE asker_group = $1 AND asker_member = $2)"
        " FROM reviews WHERE " QUEUED;

    TRY(db_run(db, sql, DB_PARAMS(DB_INT(group), DB_INT(member))));
    db_next_row(db);
    int64_t in_all = db_read_int(db);
    int64_t of_group = db_read_int(db);
    int64_t of_member = db_read_int(db);
    if (in_all >= MAX_QUEUED || of_group >= MAX_QUEUED_OF_A_GROUP)
        return FAIL_BECAUSE(ERR_UNAVAILABLE, "review_queue",
                            "Too many reviews%s are waiting; try again in a minute.",
                            in_all >= MAX_QUEUED ? "" : " from your address");
    *delay_ms = of_group * GROUP_DELAY_MS + of_member * MEMBER_DELAY_MS;
    return OK;
}

enum error reviews_ask(struct db *db, const struct review *review,
                       const uint64_t asker[static OWNER_LEVELS])
{
    static const char sql[] =
        "INSERT INTO reviews (id, mode, first, moves, opening_plies, asked_at_ms, turn_at_ms,"
        "  held_until_ms, asker_group, asker_member)"
        " VALUES ($?, $?, $?, $?, $?, now_ms(), steady_ms() + $?, 0, $?, $?)"
        " ON CONFLICT (id) DO NOTHING";

    bool is_stored;
    TRY(renew(db, review->id, &is_stored));
    if (is_stored)
        return OK;

    int64_t group = (int64_t)(asker[OWNER_GROUP] & ASKER_MASK);
    int64_t member = (int64_t)(asker[OWNER_MEMBER] & ASKER_MASK);
    int64_t delay_ms;
    TRY(find_delay(db, group, member, &delay_ms));

    char mode[MODE_NAME_SIZE];
    mode_name(review->game.mode, mode);
    struct buffer moves = {0};
    review_row_write_moves(review, &moves);
    enum error error = db_run(db, sql,
                              DB_PARAMS(review->id, mode, mark_name(review->game.first),
                                        buffer_text(&moves), DB_INT(review->opening_plies),
                                        DB_INT(delay_ms), DB_INT(group), DB_INT(member)));
    buffer_finish(&moves);
    return error;
}

static enum error announce_queue(struct db *db)
{
    static const char sql[] = "SELECT id FROM reviews WHERE " QUEUED;
    TRY(db_run(db, sql, DB_NO_PARAMS));

    struct arena arena = {0};
    struct topic_changes changes = {.at =
                                        arena_alloc(&arena, db_row_count(db) * sizeof *changes.at)};
    while (db_next_row(db))
        changes.at[changes.count++].topic = topic_of(TOPIC_REVIEW, db_read_text(db));
    enum error error = notices_send_changes(db, NO_SENDER, &changes);
    arena_finish(&arena);
    return error;
}

enum error reviews_take_next(struct db *db, struct review *review, bool *found)
{
    static const char take[] =
        "UPDATE reviews SET held_until_ms = steady_ms() + $1 WHERE id = ("
        "  SELECT id FROM reviews WHERE " QUEUED
        " AND held_until_ms <= (SELECT steady_ms())"
        "  ORDER BY turn_at_ms, id LIMIT 1 FOR UPDATE SKIP LOCKED)"
        " RETURNING " REVIEW_COLUMNS;
    static const char set_aside[] =
        "UPDATE reviews SET held_until_ms = held_until_ms + $2 WHERE id = $1";

    TRY(db_run(db, take, DB_PARAMS(DB_INT(HOLD_MS))));
    *found = db_next_row(db);
    if (!*found)
        return OK;
    if (review_row_read(db, review) != OK || review_is_finished(review)) {
        *found = false;
        return db_run(db, set_aside, DB_PARAMS(review->id, DB_INT(UNREADABLE_REST_MS)));
    }
    TRY(db_begin(db));
    return db_end(db, announce_queue(db));
}

static enum error leave_queue(struct db *db, const char *id)
{
    static const char leave[] =
        "UPDATE reviews SET (turn_at_ms, held_until_ms, asker_group, asker_member) ="
        " (NULL, NULL, NULL, NULL) WHERE id = $1";
    static const char push_out[] =
        "DELETE FROM reviews WHERE id = ANY (ARRAY("
        "  SELECT id FROM reviews WHERE turn_at_ms IS NULL ORDER BY asked_at_ms DESC OFFSET $1))";

    TRY(db_defer(db, leave, DB_PARAMS(id)));
    return db_defer(db, push_out, DB_PARAMS(DB_INT(MAX_FINISHED)));
}

static enum error save_step(struct db *db, const struct review *review, int done_before,
                            bool *saved)
{
    static const char sql[] =
        "UPDATE reviews SET done = $?, findings = $?, held_until_ms = steady_ms() + $?"
        " WHERE id = $? AND done = $? RETURNING id";

    struct buffer findings = {0};
    review_row_write_findings(review, &findings);
    enum error error = db_run(db, sql,
                              DB_PARAMS(DB_INT(review->done), buffer_text(&findings),
                                        DB_INT(HOLD_MS), review->id, DB_INT(done_before)));
    buffer_finish(&findings);
    *saved = error == OK && db_row_count(db) > 0;
    if (!*saved)
        return error;

    if (review_is_finished(review))
        TRY(leave_queue(db, review->id));
    struct topic_change change = {.topic = topic_of(TOPIC_REVIEW, review->id)};
    return notices_send_changes(db, NO_SENDER, &(struct topic_changes){1, &change});
}

enum error reviews_save_step(struct db *db, const struct review *review, int done_before,
                             bool *saved)
{
    TRY(db_begin(db));
    return db_end(db, save_step(db, review, done_before, saved));
}

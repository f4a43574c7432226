#include "store/leaderboard/milestones.h"

#include "base/clock.h"
#include "base/text.h"
#include "store/db/columns.h"
#include "store/games/heartbeat.h"
#include "store/leaderboard/ladder.h"

enum {
    MILESTONE_SPACING = 500,
    MILESTONE_COLUMNS = 6,
    SURVEY_PAUSE_MS = MINUTE_MS,
};

enum error milestones_claim_survey(struct db *db, bool *claimed)
{
    static const char sql[] =
        "UPDATE survey SET due_at_ms = steady_ms() + $1 "
        "WHERE only_row AND due_at_ms <= steady_ms() RETURNING true";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(SURVEY_PAUSE_MS))));
    *claimed = db_next_row(db);
    return OK;
}

static enum error walk(struct db *db, const struct ladder *ladder, struct columns *milestones)
{
    static const char sql[] =
        "SELECT count(*), count(*) FILTER (WHERE bot),"
        "  max(encode(key, 'hex') COLLATE \"C\") FROM " NEXT_RUNGS " stretch";

    struct rung rung = {0};
    int64_t bots = 0;
    for (;;) {
        TRY(db_run(db, sql, DB_PARAMS(LADDER_PARAMS(ladder), rung.key, DB_INT(MILESTONE_SPACING))));
        if (!db_next_row(db) || db_read_int(db) < MILESTONE_SPACING)
            return OK;
        rung.rank += MILESTONE_SPACING;
        bots += db_read_int(db);
        text_copy(rung.key, sizeof rung.key, db_read_text(db));

        columns_add(milestones, ladder->mode);
        columns_add(milestones, ladder_sort(ladder));
        columns_add_int(milestones, period_number(ladder->period, ladder->at_ms));
        columns_add(milestones, rung.key);
        columns_add_int(milestones, rung.rank - bots);
        columns_add_int(milestones, bots);
    }
}

static enum error walk_every_ladder(struct db *db, const char *mode, struct columns *milestones)
{
    struct moment now;
    TRY(heartbeat_read(db, &now));
    struct ladder ladder = {.by_rating = true, .with_bots = true, .at_ms = now.now_ms};
    text_copy(ladder.mode, sizeof ladder.mode, mode);
    TRY(walk(db, &ladder, milestones));

    ladder.by_rating = false;
    for (ladder.period = 0; ladder.period < PERIOD_COUNT; ladder.period++)
        TRY(walk(db, &ladder, milestones));
    return OK;
}

static enum error replace(struct db *db, const char *mode, struct columns *milestones)
{
    /* Its row lock also keeps two servers from replacing at once. */
    static const char renew_sql[] = "UPDATE survey SET due_at_ms = steady_ms() + $1 WHERE only_row";
    static const char insert_sql[] =
        "INSERT INTO milestones (mode, sort, period, key, people, bots) "
        "SELECT mode, sort, period, decode(key, 'hex'), people, bots "
        "FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::int[], $6::int[])"
        "  AS found (mode, sort, period, key, people, bots)";

    TRY(db_defer(db, renew_sql, DB_PARAMS(DB_INT(SURVEY_PAUSE_MS))));
    TRY(db_defer(db, "DELETE FROM milestones WHERE mode = $1", DB_PARAMS(mode)));
    return columns_defer(milestones, db, insert_sql);
}

enum error milestones_survey(struct db *db, const char *mode)
{
    struct columns milestones = {.count = MILESTONE_COLUMNS};
    enum error error = walk_every_ladder(db, mode, &milestones);
    if (error == OK)
        error = db_begin(db);
    if (error == OK)
        error = db_end(db, replace(db, mode, &milestones));
    columns_finish(&milestones);
    return error;
}

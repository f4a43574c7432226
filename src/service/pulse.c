#include "service/pulse.h"

#include "base/log.h"
#include "store/games/heartbeat.h"

enum {
    START_PATIENCE_MS = 20 * SECOND_MS,
    START_PAUSE_MS = 100,
};

/* The database has just been migrated, so one that does not answer now is most likely only busy. */
static enum error beat_first(struct pulse *pulse)
{
    int64_t deadline_ms = clock_now_ms() + START_PATIENCE_MS;
    for (;; clock_sleep_ms(START_PAUSE_MS)) {
        enum error error =
            heartbeat_record(pulse->db, pulse->server_id, (struct beat){.starting = true});
        if (error != ERR_UNAVAILABLE || clock_now_ms() >= deadline_ms)
            return error;
    }
}

enum error pulse_start(struct pulse *pulse, struct db *db)
{
    pulse->db = db;
    pulse->server_id = (int64_t)(secret_number() >> 1);
    if (beat_first(pulse) != OK)
        return FAIL(ERR_UNAVAILABLE, "Cannot write to the database (%s); check its URL and role.",
                    db_message(db));
    pulse->beat_ms = clock_now_ms();
    pulse->due_ms = pulse->beat_ms + HEARTBEAT_INTERVAL_MS;
    return OK;
}

void pulse_stop(struct pulse *pulse)
{
    if (pulse->refused_move && !pulse->is_away)
        (void)pulse_beat(pulse, clock_now_ms());
    /* If this fails, the other servers give this one up after a few seconds. */
    if (!pulse->is_away)
        (void)heartbeat_leave(pulse->db, pulse->server_id);
    pulse->beat_ms = 0;
}

static void look_for_room(struct pulse *pulse)
{
    bool is_time = pulse->disk_full_ms != 0 && clock_now_ms() - pulse->disk_full_ms > OUTAGE_MS;
    if (is_time && heartbeat_has_room(pulse->db)) {
        pulse->disk_full_ms = 0;
        log_info("the database's disk has room again");
    }
}

enum error pulse_beat(struct pulse *pulse, int64_t oldest_ms)
{
    bool refused_move = atomic_exchange(&pulse->refused_move, false);
    struct beat beat = {.in_trouble = refused_move || pulse->disk_full_ms != 0,
                        .waited_ms = clock_now_ms() - oldest_ms};
    enum error error = heartbeat_record(pulse->db, pulse->server_id, beat);

    if (error != OK && !pulse->is_away)
        log_warning("the database is away: %s", db_message(pulse->db));
    else if (error == OK && pulse->is_away)
        log_info("the database is back");
    pulse->is_away = error != OK;
    pulse->beat_ms = error == OK ? clock_now_ms() : 0;
    pulse->due_ms = clock_now_ms() + HEARTBEAT_INTERVAL_MS;

    if (error == OK)
        look_for_room(pulse);
    else if (refused_move)
        pulse->refused_move = true;
    return error;
}

void pulse_note_failure(struct pulse *pulse)
{
    if (!db_was_out_of_space(pulse->db))
        return;
    if (pulse->disk_full_ms == 0)
        log_warning("the database's disk is full, so all clocks are stopped");
    pulse->disk_full_ms = clock_now_ms();
}

void pulse_note_refused_move(struct pulse *pulse)
{
    pulse->refused_move = true;
}

bool pulse_is_ready(const struct pulse *pulse)
{
    int64_t beat_ms = pulse->beat_ms;
    return beat_ms != 0 && clock_now_ms() - beat_ms <= OUTAGE_MS && pulse->disk_full_ms == 0;
}

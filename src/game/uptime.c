#include "game/uptime.h"

#include "base/macros.h"

int64_t uptime_steady_ms(struct moment moment)
{
    return moment.now_ms + moment.set_back_ms;
}

/* Stops the clocks from the last beat until `until_ms`, and counts no time twice. */
static void pause_until(struct uptime *uptime, int64_t until_ms)
{
    int64_t more_ms = MAX(0, until_ms - (uptime->beat_at_ms + uptime->pause_ms));
    uptime->pause_ms += more_ms;
    uptime->down_ms += more_ms;
}

struct moment uptime_moment(struct uptime uptime, int64_t now_ms)
{
    int64_t steady_ms = MAX(now_ms + uptime.set_back_ms, uptime.beat_at_ms);
    int64_t silent_ms = steady_ms - uptime.beat_at_ms;
    if (silent_ms > OUTAGE_MS)
        pause_until(&uptime, steady_ms);
    return (struct moment){
        .now_ms = now_ms,
        .down_ms = uptime.down_ms,
        .set_back_ms = steady_ms - now_ms,
        .pause_ms = MAX(0, uptime.pause_ms - silent_ms),
        .doubt_ms = silent_ms,
    };
}

struct uptime uptime_after_beat(struct uptime uptime, int64_t now_ms, struct beat beat)
{
    struct moment now = uptime_moment(uptime, now_ms);
    int64_t steady_ms = uptime_steady_ms(now);
    bool is_alone = beat.others_at_ms == 0;
    if (now.doubt_ms > OUTAGE_MS || beat.in_trouble || (beat.starting && is_alone))
        pause_until(&uptime, steady_ms + (beat.has_clocks ? GRACE_MS : 0));

    int64_t own_at_ms = steady_ms - beat.waited_ms;
    int64_t earliest_ms = is_alone ? own_at_ms : MIN(own_at_ms, beat.others_at_ms);
    int64_t step_ms = MAX(0, earliest_ms - uptime.beat_at_ms);
    uptime.beat_at_ms += step_ms;
    uptime.pause_ms = MAX(0, uptime.pause_ms - step_ms);
    uptime.set_back_ms = now.set_back_ms;
    return uptime;
}

#include "store/db/notices.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

/* A notice is "games SENDER ID:VERSION ID:VERSION …" or "sign-out PLAYER". */
#define GAMES "games "
#define SIGN_OUT "sign-out "

enum {
    GAMES_IN_A_NOTICE = 256 /* keeps it under PostgreSQL's 8,000 bytes */
};

/* Releases the payload. */
static enum error notify(struct db *db, struct buffer *payload)
{
    enum error error =
        db_defer(db, "SELECT pg_notify('noughts', $1)", DB_PARAMS(buffer_text(payload)));
    buffer_finish(payload);
    return error;
}

enum error notices_send_changes(struct db *db, uint64_t sender, struct game *const *games,
                                size_t count)
{
    for (size_t first = 0; first < count; first += GAMES_IN_A_NOTICE) {
        struct buffer payload = {0};
        buffer_printf(&payload, GAMES "%" PRIu64, sender);
        for (size_t i = first; i < MIN(count, first + GAMES_IN_A_NOTICE); i++)
            buffer_printf(&payload, " %s:%d", games[i]->id, games[i]->version);
        TRY(notify(db, &payload));
    }
    return OK;
}

enum error notices_send_sign_out(struct db *db, int64_t player_id)
{
    struct buffer payload = {0};
    buffer_printf(&payload, SIGN_OUT "%" PRId64, player_id);
    return notify(db, &payload);
}

enum error notices_listen(struct db *db)
{
    return db_run_script(db, "LISTEN noughts");
}

enum error notices_check(struct db *db)
{
    TRY(db_run(db, "SELECT FROM pg_listening_channels()", DB_NO_PARAMS));
    return db_next_row(db) ? OK : FAIL(ERR_UNAVAILABLE, "The connection is no longer listening.");
}

static void read_changes(const char *text, const struct notice_handlers *handlers)
{
    char *rest;
    uint64_t sender = strtoull(text, &rest, 10);
    while (rest[0] == ' ' && strchr(rest, ':') == rest + GAME_ID_SIZE) {
        char id[GAME_ID_SIZE];
        text_copy(id, sizeof id, rest + 1);
        int version = (int)strtol(rest + GAME_ID_SIZE + 1, &rest, 10);
        handlers->changed(handlers->context, sender, id, version);
    }
}

enum error notices_wait(struct db *db, int timeout_ms, const struct notice_handlers *handlers)
{
    const char *payload;
    TRY(db_wait_for_notice(db, timeout_ms, &payload));
    if (payload && text_starts_with(payload, GAMES))
        read_changes(payload + strlen(GAMES), handlers);
    else if (payload && text_starts_with(payload, SIGN_OUT))
        handlers->signed_out(handlers->context, strtoll(payload + strlen(SIGN_OUT), NULL, 10));
    return OK;
}

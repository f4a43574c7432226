#include "store/db/notices.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

/* A notice is "topics SENDER KIND:ID:VERSION KIND:ID:VERSION …" or "sign-out PLAYER". */
#define TOPICS "topics "
#define SIGN_OUT "sign-out "

enum {
    TOPICS_IN_A_NOTICE = 200 /* keeps it under PostgreSQL's 8,000 bytes */
};

/* Releases the payload. */
static enum error notify(struct db *db, struct buffer *payload)
{
    enum error error =
        db_defer(db, "SELECT pg_notify('noughts', $1)", DB_PARAMS(buffer_text(payload)));
    buffer_finish(payload);
    return error;
}

/* Without printf, since each move adds three. */
static void add_change(struct buffer *payload, const struct topic_change *change)
{
    const char *parts[] = {
        " ", DB_INT(change->topic.kind), ":", change->topic.id, ":", DB_INT(change->version),
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_add_text(payload, parts[i]);
}

enum error notices_send_changes(struct db *db, uint64_t sender, const struct topic_changes *changes)
{
    for (size_t first = 0; first < changes->count; first += TOPICS_IN_A_NOTICE) {
        struct buffer payload = {0};
        buffer_printf(&payload, TOPICS "%" PRIu64, sender);
        for (size_t i = first; i < MIN(changes->count, first + TOPICS_IN_A_NOTICE); i++)
            add_change(&payload, &changes->at[i]);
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

/* Reads " KIND:ID:VERSION" and moves past it. Returns false at the end, or at anything else. */
static bool read_change(char **text, struct topic_change *change)
{
    char *id;
    long kind = strtol(*text, &id, 10);
    if (*id++ != ':' || kind < 0 || kind >= TOPIC_KIND_COUNT)
        return false;
    size_t length = strcspn(id, ":");
    if (id[length] != ':' || length >= TOPIC_ID_SIZE)
        return false;

    *change = (struct topic_change){.topic.kind = (enum topic_kind)kind};
    memcpy(change->topic.id, id, length);
    change->version = (int)strtol(id + length + 1, text, 10);
    return true;
}

static void read_changes(const char *text, const struct notice_handlers *handlers)
{
    char *rest;
    uint64_t sender = strtoull(text, &rest, 10);
    struct topic_change read[TOPICS_IN_A_NOTICE];
    struct topic_changes changes = {.at = read};
    while (changes.count < COUNT_OF(read) && read_change(&rest, &read[changes.count]))
        changes.count++;
    handlers->changed(handlers->context, sender, &changes);
}

enum error notices_wait(struct db *db, int timeout_ms, const struct notice_handlers *handlers)
{
    const char *payload;
    TRY(db_wait_for_notice(db, timeout_ms, &payload));
    if (payload && text_starts_with(payload, TOPICS))
        read_changes(payload + strlen(TOPICS), handlers);
    else if (payload && text_starts_with(payload, SIGN_OUT))
        handlers->signed_out(handlers->context, strtoll(payload + strlen(SIGN_OUT), NULL, 10));
    return OK;
}

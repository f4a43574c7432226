#include "service/notifier.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/threads/pool.h"
#include "game/timing.h"
#include "push/push_sender.h"
#include "store/games/games.h"
#include "store/push/reminders.h"
#include "store/push/subscriptions.h"

enum {
    ROUND_INTERVAL_MS = 250,
    REMINDERS_AT_ONCE = 64,
    MAX_REQUESTS = 512,                /* beyond this, reminders wait in the database */
    MAX_NOTES_BYTES = 4 * 1024 * 1024, /* kept while the database is away */
};

struct notifier {
    struct db *db;
    struct push_sender *sender;
    pthread_t thread;
    atomic_bool stopping;

    /* Each holds `struct reminder`s. */
    pthread_mutex_t lock; /* guards `heard` */
    struct buffer heard;
    struct buffer unstored;
};

/* A message for each of one player's browsers. */
struct notification {
    struct push_message message;
    struct subscriptions browsers;
};

struct round {
    struct arena arena;
    struct push_key site_key;
    struct notification notifications[REMINDERS_AT_ONCE];
    size_t count;
    bool was_full; /* so more may be due */
};

void notifier_consider(struct notifier *notifier, const struct game *game)
{
    struct reminder reminder;
    if (!reminder_start(&reminder, game))
        return;
    pthread_mutex_lock(&notifier->lock);
    if (notifier->heard.length < MAX_NOTES_BYTES)
        buffer_add(&notifier->heard, &reminder, sizeof reminder);
    pthread_mutex_unlock(&notifier->lock);
}

static enum error store_heard(struct notifier *notifier)
{
    struct buffer *unstored = &notifier->unstored;
    pthread_mutex_lock(&notifier->lock);
    if (unstored->length < MAX_NOTES_BYTES) {
        buffer_add(unstored, buffer_text(&notifier->heard), notifier->heard.length);
        buffer_finish(&notifier->heard);
    }
    pthread_mutex_unlock(&notifier->lock);

    size_t count = unstored->length / sizeof(struct reminder);
    if (count > 0)
        TRY(reminders_add(notifier->db, (const void *)unstored->data, count));
    buffer_finish(unstored);
    return OK;
}

/* The JSON that www/pages/service-worker.js reads. A name holds no control character. */
static const char *write_text(struct arena *arena, const char *kind, const struct game *game,
                              int64_t player_id)
{
    int64_t x_id = game->players[MARK_X].id;
    enum mark opponent = x_id == 0 || x_id == player_id ? MARK_O : MARK_X;

    struct buffer name = {0};
    for (const char *at = game_side_name(game, opponent); *at; at++) {
        if (*at == '"' || *at == '\\')
            buffer_add_char(&name, '\\');
        buffer_add_char(&name, *at);
    }
    const char *text = arena_printf(arena, "{\"kind\":\"%s\",\"game\":\"%s\",\"opponent\":\"%s\"}",
                                    kind, game->id, buffer_text(&name));
    buffer_finish(&name);
    return text;
}

static enum error look_at(struct db *db, struct due_reminder *due, struct round *round)
{
    struct reminder *reminder = &due->reminder;
    struct game game;
    enum error error = games_find(db, reminder->game_id, &game);
    if (error == ERR_UNAVAILABLE)
        return error;
    if (error != OK || !reminder_applies(reminder, &game))
        return reminders_delete(db, reminder);

    const char *kind = reminder_advance(reminder, &game, due->is_online);
    TRY(reminders_update(db, reminder));
    if (!kind)
        return OK;

    struct notification *notification = &round->notifications[round->count++];
    int64_t left_ms = timing_deadline_ms(&game) - uptime_steady_ms(game.as_of);
    notification->message = (struct push_message){
        .topic = reminder->game_id,
        .lifetime_s = MAX(0, left_ms / SECOND_MS),
        .text = write_text(&round->arena, kind, &game, reminder->player_id),
    };
    return subscriptions_of_player(db, &round->arena, reminder->player_id, &notification->browsers);
}

static enum error look_at_due(struct db *db, struct round *round)
{
    struct due_reminders due;
    TRY(reminders_lock_due(db, &round->arena, REMINDERS_AT_ONCE, &due));
    for (size_t i = 0; i < due.count; i++)
        TRY(look_at(db, &due.at[i], round));
    round->was_full = due.count == REMINDERS_AT_ONCE;
    return round->count > 0 ? subscriptions_site_key(db, &round->site_key) : OK;
}

static void send_all(struct push_sender *sender, const struct round *round)
{
    for (size_t i = 0; i < round->count; i++) {
        struct push_message message = round->notifications[i].message;
        const struct subscriptions *browsers = &round->notifications[i].browsers;
        for (size_t j = 0; j < browsers->count; j++) {
            message.endpoint = browsers->at[j].endpoint;
            message.p256dh = browsers->at[j].p256dh;
            message.auth = browsers->at[j].auth;
            message.site = browsers->at[j].site;
            if (push_sender_post(sender, &round->site_key, &message) != OK)
                log_warning("push not sent: %s", error_detail());
        }
    }
}

/* Whatever fails stays due. */
static enum error run_round(struct notifier *notifier, struct round *round)
{
    bool any_due;
    TRY(store_heard(notifier));
    TRY(reminders_any_due(notifier->db, &any_due));
    if (!any_due || push_sender_backlog(notifier->sender) >= MAX_REQUESTS)
        return OK;

    TRY(db_begin(notifier->db));
    TRY(db_end(notifier->db, look_at_due(notifier->db, round)));
    send_all(notifier->sender, round);
    return OK;
}

static void *run(void *argument)
{
    struct notifier *notifier = argument;
    int64_t round_at_ms = clock_now_ms() + ROUND_INTERVAL_MS;
    for (;;) {
        push_sender_work(notifier->sender, (int)MAX(0, round_at_ms - clock_now_ms()));
        if (notifier->stopping)
            break;
        if (clock_now_ms() >= round_at_ms) {
            struct round round = {0};
            bool has_more = run_round(notifier, &round) == OK && round.was_full;
            arena_finish(&round.arena);
            round_at_ms = clock_now_ms() + (has_more ? 0 : ROUND_INTERVAL_MS);
        }
    }
    if (db_is_connected(notifier->db))
        (void)store_heard(notifier); /* if this fails too, those players are not told */
    return NULL;
}

static void forget_browser(void *context, const char *endpoint)
{
    struct notifier *notifier = context;
    (void)subscriptions_forget(notifier->db, endpoint); /* or else the next message does */
}

struct notifier *notifier_create(const char *database_url, const char *hosts)
{
    struct notifier *notifier = memory_alloc(sizeof *notifier);
    notifier->db = db_create(database_url);
    notifier->sender = push_sender_create(hosts, forget_browser, notifier);
    pthread_mutex_init(&notifier->lock, NULL);
    notifier->thread = pool_start_thread("notifier", run, notifier);
    return notifier;
}

void notifier_destroy(struct notifier *notifier)
{
    notifier->stopping = true;
    push_sender_wake(notifier->sender);
    pthread_join(notifier->thread, NULL);

    push_sender_destroy(notifier->sender);
    db_destroy(notifier->db);
    buffer_finish(&notifier->heard);
    buffer_finish(&notifier->unstored);
    pthread_mutex_destroy(&notifier->lock);
    free(notifier);
}

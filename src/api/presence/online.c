#include "api/presence/online.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "store/players/online_players.h"

enum {
    BUCKETS = 1 << 12,
    BATCH_SIZE = 1024,
    BATCH_PAUSE_MS = 100,
    RENEW_MS = ONLINE_LEASE_MS / 3,
    RETRY_MS = SECOND_MS,
};

struct member {
    struct online *online;
    struct list bucket_link;
    struct list due_link;
    struct timer timer; /* until its row is next written */
    int64_t player_id;
    int holders;
    int64_t renew_ms;     /* when its row must be renewed */
    int64_t grace_end_ms; /* with no holders, it stays listed until then */
};

/* One batch is out at a time, so the rows are written in the order of the changes. */
struct online {
    struct loop *loop;
    struct service *service;
    int64_t server_id;
    struct list due;
    struct list buckets[BUCKETS];

    bool busy; /* a batch is planned or out */
    struct timer start;
    struct job job;
    struct task task;
    size_t count;
    struct online_change changes[BATCH_SIZE];
    enum error error;
};

static void plan_batch(struct online *online, int delay_ms)
{
    if (online->busy || (online->count == 0 && list_is_empty(&online->due)))
        return;
    online->busy = true;
    loop_start_timer(online->loop, &online->start, delay_ms);
}

static void make_due(struct timer *timer)
{
    struct member *member = CONTAINER_OF(timer, struct member, timer);
    if (list_is_empty(&member->due_link))
        list_append(&member->online->due, &member->due_link);
    plan_batch(member->online, 0);
}

static void destroy_member(struct member *member)
{
    loop_stop_timer(member->online->loop, &member->timer);
    list_remove(&member->bucket_link);
    list_remove(&member->due_link);
    free(member);
}

static void write_batch(struct job *job, void *db)
{
    struct online *online = CONTAINER_OF(job, struct online, job);
    online->error = online_players_write(db, online->server_id, online->changes, online->count);
    loop_post(online->loop, &online->task);
}

/* A batch that failed is kept, and sent again. */
static void finish_batch(struct task *task)
{
    struct online *online = CONTAINER_OF(task, struct online, task);
    online->busy = false;
    if (online->error == OK)
        online->count = 0;
    plan_batch(online, online->error == OK ? BATCH_PAUSE_MS : RETRY_MS);
}

static void plan_write(struct member *member)
{
    int64_t due_ms = member->renew_ms;
    if (member->holders == 0)
        due_ms = MIN(due_ms, member->grace_end_ms);
    loop_start_timer(member->online->loop, &member->timer, MAX(0, due_ms - clock_now_ms()));
}

static void fill_batch(struct online *online)
{
    int64_t now_ms = clock_now_ms();
    while (online->count < BATCH_SIZE && !list_is_empty(&online->due)) {
        struct member *member = CONTAINER_OF(list_take(&online->due), struct member, due_link);
        bool listed = member->holders > 0 || now_ms < member->grace_end_ms;
        online->changes[online->count++] = (struct online_change){member->player_id, listed};
        member->renew_ms = now_ms - now_ms % SECOND_MS + RENEW_MS; /* many then share a batch */
        if (listed)
            plan_write(member);
        else
            destroy_member(member);
    }
}

static void start_batch(struct timer *timer)
{
    struct online *online = CONTAINER_OF(timer, struct online, start);
    if (online->count == 0)
        fill_batch(online);
    if (service_submit(online->service, LANE_DATABASE, &online->job) != OK) {
        online->error = ERR_UNAVAILABLE;
        finish_batch(&online->task);
    }
}

static struct member *find_or_create(struct online *online, int64_t player_id)
{
    struct list *bucket = &online->buckets[(uint64_t)player_id % BUCKETS];
    LIST_EACH (link, bucket) {
        struct member *member = CONTAINER_OF(link, struct member, bucket_link);
        if (member->player_id == player_id)
            return member;
    }

    struct member *member = memory_alloc(sizeof *member);
    *member = (struct member){.online = online, .timer.fire = make_due, .player_id = player_id};
    list_append(bucket, &member->bucket_link);
    list_init(&member->due_link);
    return member;
}

struct online *online_create(struct loop *loop, struct service *service)
{
    struct online *online = memory_alloc(sizeof *online);
    online->loop = loop;
    online->service = service;
    online->server_id = (int64_t)(secret_number() >> 1);
    online->start.fire = start_batch;
    online->job.run = write_batch;
    online->task.run = finish_batch;
    list_init(&online->due);
    for (size_t i = 0; i < BUCKETS; i++)
        list_init(&online->buckets[i]);
    return online;
}

void online_destroy(struct online *online)
{
    for (size_t i = 0; i < BUCKETS; i++) {
        LIST_EACH (link, &online->buckets[i])
            destroy_member(CONTAINER_OF(link, struct member, bucket_link));
    }
    loop_stop_timer(online->loop, &online->start);
    free(online);
}

void online_enter(struct online *online, int64_t player_id)
{
    struct member *member = find_or_create(online, player_id);
    member->holders++;
    plan_write(member);
}

void online_leave(struct online *online, int64_t player_id, int grace_ms)
{
    struct member *member = find_or_create(online, player_id);
    member->holders--;
    member->grace_end_ms = clock_now_ms() + grace_ms;
    plan_write(member);
}

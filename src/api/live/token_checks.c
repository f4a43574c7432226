#include "api/live/token_checks.h"

#include <stdlib.h>

#include "base/memory.h"
#include "store/players/players.h"

enum {
    ROUND_SIZE = 256,
    RETRY_MS = 500
};

/* One round is out at a time. It works on copies, so a check can be cancelled in the middle. */
struct token_checks {
    struct loop *loop;
    struct service *service;
    struct list waiting;
    struct list in_round;
    struct timer start;
    bool round_is_out;

    struct job job;
    struct task task;
    size_t count;
    struct token_hash tokens[ROUND_SIZE];
    struct player players[ROUND_SIZE];
    enum error error;
};

static void run_round(struct job *job, void *db)
{
    struct token_checks *checks = CONTAINER_OF(job, struct token_checks, job);
    const struct token_hash *tokens[ROUND_SIZE];
    struct player *players[ROUND_SIZE];
    for (size_t i = 0; i < checks->count; i++) {
        tokens[i] = &checks->tokens[i];
        players[i] = &checks->players[i];
    }
    checks->error = players_find_by_tokens(db, tokens, players, checks->count);
    loop_post(checks->loop, &checks->task);
}

static void finish_round(struct task *task)
{
    struct token_checks *checks = CONTAINER_OF(task, struct token_checks, task);
    for (struct list *link; (link = list_take(&checks->in_round));) {
        struct token_check *check = CONTAINER_OF(link, struct token_check, link);
        if (checks->error == OK)
            check->done(check, checks->players[check->place].id);
        else
            list_append(&checks->waiting, link);
    }
    checks->round_is_out = false;
    loop_start_timer(checks->loop, &checks->start, checks->error == OK ? 0 : RETRY_MS);
}

static void start_round(struct timer *timer)
{
    struct token_checks *checks = CONTAINER_OF(timer, struct token_checks, start);
    if (checks->round_is_out || list_is_empty(&checks->waiting))
        return;

    checks->count = 0;
    while (checks->count < ROUND_SIZE && !list_is_empty(&checks->waiting)) {
        struct token_check *check =
            CONTAINER_OF(list_take(&checks->waiting), struct token_check, link);
        check->place = checks->count++;
        checks->tokens[check->place] = check->token;
        list_append(&checks->in_round, &check->link);
    }

    checks->round_is_out = true;
    if (service_submit(checks->service, LANE_DATABASE, &checks->job) != OK) {
        checks->error = ERR_UNAVAILABLE;
        finish_round(&checks->task);
    }
}

struct token_checks *token_checks_create(struct loop *loop, struct service *service)
{
    struct token_checks *checks = memory_alloc(sizeof *checks);
    checks->loop = loop;
    checks->service = service;
    list_init(&checks->waiting);
    list_init(&checks->in_round);
    checks->start.fire = start_round;
    checks->job.run = run_round;
    checks->task.run = finish_round;
    return checks;
}

void token_checks_destroy(struct token_checks *checks)
{
    loop_stop_timer(checks->loop, &checks->start);
    free(checks);
}

void token_check_init(struct token_check *check, void (*done)(struct token_check *, int64_t))
{
    check->done = done;
    list_init(&check->link);
}

void token_checks_ask(struct token_checks *checks, struct token_check *check)
{
    list_remove(&check->link);
    list_append(&checks->waiting, &check->link);
    loop_start_timer(checks->loop, &checks->start, 0);
}

void token_check_cancel(struct token_check *check)
{
    list_remove(&check->link);
}

#include "api/request/runner.h"

#include <stdlib.h>

#include "api/request/metrics.h"
#include "api/request/reply.h"
#include "api/request/sharing.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

/* A request that has waited this long for a thread is refused, so a backlog clears quickly. */
enum {
    MAX_QUEUED_MS = 5 * SECOND_MS
};

static void run_step(struct request *request)
{
    handler *step = request->next_step;
    request->next_step = NULL;
    request->next_place = ON_LOOP;
    failure_keep(&request->failure, step(request));
}

static void run_queued_step(struct request *request)
{
    if (clock_now_ms() - request->queued_ms > MAX_QUEUED_MS)
        failure_keep(&request->failure,
                     FAIL(ERR_UNAVAILABLE, "The server is too busy; try again in a moment."));
    else
        run_step(request);
}

static void run_on_worker(struct job *job, void *db)
{
    struct request *request = CONTAINER_OF(job, struct request, job);
    request->db = db;
    run_queued_step(request);
    loop_post(request->api->loop, &request->task);
}

static void run_search(struct scheduled_job *search, void *searcher)
{
    struct request *request = CONTAINER_OF(search, struct request, search);
    request->searcher = searcher;
    run_queued_step(request);
}

static void search_done(struct scheduled_job *search)
{
    struct request *request = CONTAINER_OF(search, struct request, search);
    loop_post(request->api->loop, &request->task);
}

static void stop_search(void *context)
{
    struct request *request = context;
    request->search.stop = true;
}

static enum error submit_search(struct request *request)
{
    request->search.run = run_search;
    request->search.finish = search_done;
    sharing_find_owner(request, request->search.owner);
    http_on_hangup(request->exchange, stop_search, request);
    return service_submit_search(request->api->service, &request->search);
}

/* Once this succeeds another thread has the request. */
static enum error hand_over(struct request *request)
{
    struct service *service = request->api->service;
    if (request->next_place == ON_WRITER)
        return writer_submit(service_writer(service), request->command);
    request->queued_ms = clock_now_ms();
    if (request->next_place == ON_ANALYSIS)
        return submit_search(request);
    return service_submit(service, (enum lane)request->next_place, &request->job);
}

/* The query is left out of the log, with the headers and the body, so that it holds no secret. */
static void record(const struct request *request)
{
    const struct http_request *http = http_request(request->exchange);
    int64_t elapsed_us = clock_now_us() - request->started_us;
    const char *peer = request->api->config.site.hides_addresses ? "-" : http->peer;
    log_info("%s %s %.200s %d %.1f ms", peer, http->method, http->path, request->reply.status,
             (double)elapsed_us / 1000);
    metrics_count_reply(request->api->metrics, request->route, request->reply.status, elapsed_us);
}

static void finish(struct request *request)
{
    if (request->on_finish)
        request->on_finish(request->finish_context);
    if (request->failure.error != OK)
        reply_problem(request, &request->failure);
    record(request);
    if (request->upgrade)
        request->upgrade(request);
    else
        reply_send(request);

    cJSON_Delete(request->body);
    arena_finish(&request->arena);
    free(request);
}

static void advance(struct request *request)
{
    while (request->failure.error == OK && request->next_step && request->next_place == ON_LOOP)
        run_step(request);

    if (request->failure.error == OK && request->next_place != ON_LOOP) {
        enum error error = request->next_place == ON_HOLD ? OK : hand_over(request);
        if (error == OK)
            return;
        failure_keep(&request->failure, error);
    }
    finish(request);
}

static void return_to_loop(struct task *task)
{
    advance(CONTAINER_OF(task, struct request, task));
}

struct request *runner_create_request(struct api *api, struct http_exchange *exchange)
{
    struct request *request = memory_alloc(sizeof *request);
    request->api = api;
    request->exchange = exchange;
    request->started_us = clock_now_us();
    request->next_place = ON_LOOP;
    request->job.run = run_on_worker;
    request->task.run = return_to_loop;
    return request;
}

void runner_resume(struct request *request, enum error error)
{
    failure_keep(&request->failure, error);
    if (request->next_place == ON_HOLD)
        request->next_place = ON_LOOP;
    advance(request);
}

void runner_on_finish(struct request *request, void (*call)(void *context), void *context)
{
    request->on_finish = call;
    request->finish_context = context;
}

#include "api/request/exports.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "net/stream.h"

enum {
    MAX_EXPORTS = 64
};

struct exports {
    struct loop *loop;
    struct service *service;
    struct list waiting; /* for their turn on the worker */
    bool busy;
    int count;
};

struct export_job {
    struct exports *exports;
    struct http_stream stream;
    struct list link;
    struct job job;
    struct task task;
    export_step *step;
    max_align_t state[];
};

static void start_next(struct exports *exports)
{
    if (exports->busy || list_is_empty(&exports->waiting))
        return;
    struct export_job *next = CONTAINER_OF(list_take(&exports->waiting), struct export_job, link);
    exports->busy = true;
    if (service_submit(exports->service, LANE_DATABASE, &next->job) != OK) {
        next->stream.stage = STREAM_BROKEN;
        loop_post(exports->loop, &next->task);
    }
}

static void run_step(struct job *job, void *db)
{
    struct export_job *self = CONTAINER_OF(job, struct export_job, job);
    bool last = false;
    if (self->step(db, self->state, &self->stream.part, &last) != OK)
        self->stream.stage = STREAM_BROKEN;
    else if (last)
        self->stream.stage = STREAM_COMPLETE;
    loop_post(self->exports->loop, &self->task);
}

static void finish_step(struct task *task)
{
    struct export_job *self = CONTAINER_OF(task, struct export_job, task);
    self->exports->busy = false;
    start_next(self->exports);
    stream_resume(&self->stream);
}

static void refill(struct http_stream *stream)
{
    struct export_job *self = CONTAINER_OF(stream, struct export_job, stream);
    list_append(&self->exports->waiting, &self->link);
    start_next(self->exports);
}

static void closed(struct http_stream *stream)
{
    struct export_job *self = CONTAINER_OF(stream, struct export_job, stream);
    self->exports->count--;
    free(self);
}

struct exports *exports_create(struct loop *loop, struct service *service)
{
    struct exports *exports = memory_alloc(sizeof *exports);
    exports->loop = loop;
    exports->service = service;
    list_init(&exports->waiting);
    return exports;
}

void exports_destroy(struct exports *exports)
{
    free(exports);
}

enum error exports_reply(struct request *request, const char *type, export_step *step,
                         const void *state, size_t state_size)
{
    struct exports *exports = request->api->exports;
    TRY(request_spend(request, LIMIT_EXPORTS, 1));
    if (exports->count == MAX_EXPORTS)
        return FAIL(ERR_UNAVAILABLE, "Too many exports are running; try again shortly.");
    exports->count++;

    struct export_job *self = memory_alloc(sizeof *self + state_size);
    self->exports = exports;
    self->stream = (struct http_stream){.refill = refill, .closed = closed};
    self->job.run = run_step;
    self->task.run = finish_step;
    self->step = step;
    memcpy(self->state, state, state_size);

    request->reply.status = HTTP_OK;
    request->reply.stream = &self->stream;
    http_reply_add_header(&request->reply, "Content-Type", type);
    http_reply_add_header(&request->reply, "X-Accel-Buffering", "no"); /* or nginx spools it all */
    return OK;
}

/*
 * One request, from its routing to its reply. A handler returns an error, or sets a reply, or names
 * a further step and where it is to run. Only one thread has a request at a time.
 */
#pragma once

#include <cjson/cJSON.h>

#include "api/request/state.h"
#include "base/arena.h"
#include "search/search.h"
#include "store/db/db.h"

struct request;
typedef enum error handler(struct request *request);

/* Where a handler runs. Only on the loop may it use the api's changing parts, and it cannot wait.
 */
enum place {
    ON_DATABASE = LANE_DATABASE,
    ON_PASSWORDS = LANE_PASSWORDS,
    ON_PUZZLES = LANE_PUZZLES,
    ON_LOOP = LANE_COUNT,
    ON_ANALYSIS,
    ON_WRITER, /* only by request_submit */
    ON_HOLD,   /* only by request_hold */
};

struct request {
    struct api *api;
    struct http_exchange *exchange;
    struct arena arena;
    const char *origin;  /* the site's own, for links */
    const char *subject; /* the path's {id} or {name}, decoded */
    const char *part;    /* its second {segment}, which names something within the subject */
    cJSON *body;         /* an object with only the route's fields, if the route has any */
    void *state;         /* for a handler to pass to its next step */

    struct command *command; /* from request_command */

    struct db *db;             /* ON_DATABASE and ON_PASSWORDS */
    struct searcher *searcher; /* ON_ANALYSIS */

    /* ON_ANALYSIS. Its `stop` is set when the client hangs up, or it is another caller's turn. */
    struct scheduled_job search;

    struct http_reply reply;

    /* The router's and the runner's own. */
    const struct route *route;
    const char *allowed_methods; /* for a 405 */
    bool relied_on_cookie;
    bool owns_shared_cookie; /* see credentials.c */
    int64_t started_us;
    handler *next_step;
    enum place next_place;
    void (*upgrade)(struct request *request);
    void (*on_finish)(void *context);
    void *finish_context;
    struct failure failure;
    struct job job;
    struct task task;
    int64_t queued_ms;
};

/* Gives the request an empty command, for request_submit, and returns the type's struct. */
void *request_command(struct request *request, const struct command_type *type);

/* Return one of these four from a handler. */

/* Runs `step` next. */
enum error request_continue(struct request *request, enum place place, handler *step);

/* Gives the writer the request's command, and runs `step` on the loop if that succeeds. */
enum error request_submit(struct request *request, handler *step);

/* Does nothing more until runner_resume. */
enum error request_hold(struct request *request);

/* Has `upgrade` end the exchange, on the loop, in place of a reply. */
enum error request_upgrade(struct request *request, void (*upgrade)(struct request *request));

/* On the loop: charges the caller's address, or fails with ERR_RATE_LIMITED. */
enum error request_spend(struct request *request, enum limit limit, double cost);

/* On the loop: gives back part of such a charge, for work that was not done. */
void request_refund(struct request *request, enum limit limit, double cost);

/* Each leaves its result alone if the query lacks `name`, so set the default first. */
enum error request_query_int(const struct request *request, const char *name, int min, int max,
                             int *value);
enum error request_query_choice(const struct request *request, const char *name,
                                const char *const *choices, int count, int *choice);

/* Reads ?format=json or ?format=text. */
enum error request_wants_text(const struct request *request, bool *wants_text);

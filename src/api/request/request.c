#include "api/request/request.h"

#include "base/choice.h"
#include "base/clock.h"
#include "base/text.h"
#include "net/address/rate_limit.h"

static void command_done(struct command *command)
{
    struct request *request = command->context;
    request->failure = command->failure;
    request->next_place = ON_LOOP;
    if (command->failure.error == OK && command->game) {
        struct game *kept = arena_alloc(&request->arena, sizeof *kept);
        *kept = *command->game;
        command->game = kept;
    }
    loop_post(request->api->loop, &request->task);
}

enum error request_continue(struct request *request, enum place place, handler *step)
{
    request->next_place = place;
    request->next_step = step;
    return OK;
}

void *request_command(struct request *request, const struct command_type *type)
{
    struct command *command = arena_alloc(&request->arena, type->size);
    command->type = type;
    command->done = command_done;
    command->context = request;
    return request->command = command;
}

enum error request_submit(struct request *request, handler *step)
{
    return request_continue(request, ON_WRITER, step);
}

enum error request_hold(struct request *request)
{
    return request_continue(request, ON_HOLD, NULL);
}

enum error request_upgrade(struct request *request, void (*upgrade)(struct request *request))
{
    request->reply.status = HTTP_SWITCHING_PROTOCOLS;
    request->upgrade = upgrade;
    return OK;
}

enum error request_spend(struct request *request, enum limit limit, double cost)
{
    struct api *api = request->api;
    if (limit == LIMIT_NONE || api->config.no_rate_limit)
        return OK;

    const char *peer = http_request(request->exchange)->peer;
    int wait_s = rate_limit_spend(api->limits[limit], peer, cost, clock_now_ms());
    if (wait_s > 0)
        return FAIL_WITH(ERR_RATE_LIMITED, PARAMS(param_number("wait_s", wait_s)),
                         "Your address has done this too often; try again in %d s.", wait_s);
    return OK;
}

void request_refund(struct request *request, enum limit limit, double cost)
{
    struct api *api = request->api;
    if (limit == LIMIT_NONE || api->config.no_rate_limit)
        return;
    const char *peer = http_request(request->exchange)->peer;
    rate_limit_refund(api->limits[limit], peer, cost, clock_now_ms());
}

enum error request_query_int(const struct request *request, const char *name, int min, int max,
                             int *value)
{
    const char *text = http_query(request->exchange, name);
    if (!text)
        return OK;

    int64_t number;
    if (!text_to_integer(text, min, max, &number))
        return FAIL(ERR_BAD_REQUEST, "\"%s\" must be a whole number from %d to %d, not \"%.40s\".",
                    name, min, max, text);
    *value = (int)number;
    return OK;
}

enum error request_query_choice(const struct request *request, const char *name,
                                const char *const *choices, int count, int *choice)
{
    const char *text = http_query(request->exchange, name);
    return text ? choice_find(name, text, choices, count, choice) : OK;
}

enum error request_wants_text(const struct request *request, bool *wants_text)
{
    static const char *const formats[] = {"json", "text"};
    int format = 0;
    TRY(request_query_choice(request, "format", formats, COUNT_OF(formats), &format));
    *wants_text = format == 1;
    return OK;
}

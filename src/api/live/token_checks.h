/* Looks up the player for each token, in batches, for sockets that outlast their tokens. */
#pragma once

#include "base/list.h"
#include "net/loop.h"
#include "service/service.h"

/* Embed one in the token's holder. */
struct token_check {
    struct token_hash token;
    void (*done)(struct token_check *check, int64_t player_id); /* 0 for a token that nobody has */

    /* The checker's own. */
    struct list link;
    size_t place;
};

struct token_checks *token_checks_create(struct loop *loop, struct service *service);
void token_checks_destroy(struct token_checks *checks);

void token_check_init(struct token_check *check, void (*done)(struct token_check *, int64_t));

/* Calls `done` later, trying for as long as it takes. Asking again starts the check over. */
void token_checks_ask(struct token_checks *checks, struct token_check *check);

/* After this `done` is not called. */
void token_check_cancel(struct token_check *check);

/*
 * Replies that are too long to hold: each is read from the database a part at a time, as fast as
 * its client takes it. They take turns on one worker, so the other workers stay free.
 */
#pragma once

#include "api/request/request.h"
#include "base/buffer.h"

/* On a worker: adds the next part to `text`, and sets `last` if none follows. */
typedef enum error export_step(struct db *db, void *state, struct buffer *text, bool *last);

struct exports *exports_create(struct loop *loop, struct service *service);

/* Every export must have ended. */
void exports_destroy(struct exports *exports);

/*
 * Return it from a handler that runs on the loop. `state` is copied, and must borrow nothing. If a
 * step fails the connection is cut, so the client can tell that the reply is incomplete.
 */
enum error exports_reply(struct request *request, const char *type, export_step *step,
                         const void *state, size_t state_size);

/* The thread that hears the notices of every process on the database. */
#pragma once

#include "store/db/notices.h"

/*
 * The handlers are called on its thread. `resumed` gets their context whenever it starts to listen,
 * since it missed whatever was sent before.
 */
struct listener *listener_create(const char *database_url, const struct notice_handlers *handlers,
                                 void (*resumed)(void *context));
void listener_destroy(struct listener *listener);

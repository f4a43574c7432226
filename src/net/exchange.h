/*
 * For this folder: an exchange, from its request's first line to its reply. While the handler has
 * it, the connection is suspended: libmicrohttpd then touches nothing of it, so other threads can
 * read the request.
 */
#pragma once

#include "net/connection.h"

/* Called whenever libmicrohttpd has more of a request. Returns false to drop the connection. */
bool exchange_advance(struct http_exchange *exchange, const char *method, const char *path,
                      const char *upload, size_t upload_length);

/* Like http_send, for a reply that switches protocols. `take` is called exactly once, and later. */
void exchange_upgrade(struct http_exchange *exchange, const struct http_reply *reply,
                      struct takeover *takeover);

/* Releases what the request held, and leaves the exchange ready for the next. */
void exchange_finish(struct http_exchange *exchange);

/*
 * Posts messages to push services (RFC 8030), many at once, so that a service that hangs delays no
 * other. It belongs to one thread. A message is never sent twice, even if its request fails.
 */
#pragma once

#include <stdbool.h>

#include "push/push_crypto.h"

struct push_message {
    const char *endpoint;
    const char *p256dh;
    const char *auth;
    const char *site;  /* the origin by which the push service can tell who is sending */
    const char *topic; /* letters and digits; it replaces an undelivered message with the same */
    int64_t lifetime_s;
    const char *text;
};

/* Called when a push service says that a subscription has ended. */
typedef void push_gone(void *context, const char *endpoint);

/* `hosts` is borrowed: see push_hosts.h. */
struct push_sender *push_sender_create(const char *hosts, push_gone *gone, void *context);

/* Abandons the requests that are under way. */
void push_sender_destroy(struct push_sender *sender);

/* Starts a request. Fails if the endpoint or the keys are not acceptable. */
enum error push_sender_post(struct push_sender *sender, const struct push_key *site_key,
                            const struct push_message *message);

size_t push_sender_backlog(const struct push_sender *sender);

/* Moves the requests along, waiting at most `timeout_ms` for something to happen. */
void push_sender_work(struct push_sender *sender, int timeout_ms);

/* From any thread: ends that wait. */
void push_sender_wake(struct push_sender *sender);

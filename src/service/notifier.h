/*
 * The thread that notifies absent players, by Web Push. It hears of games after they are committed,
 * so a move never waits for it. What a player has been told is committed before it is sent, so
 * however many servers run, nothing is sent twice.
 */
#pragma once

#include "game/game.h"

/* `hosts` is borrowed: see push/push_hosts.h. */
struct notifier *notifier_create(const char *database_url, const char *hosts);

/* Stores what it has heard of, for another server to send, and abandons requests under way. */
void notifier_destroy(struct notifier *notifier);

/* From any thread, for each game that has changed. It does not wait. */
void notifier_consider(struct notifier *notifier, const struct game *game);

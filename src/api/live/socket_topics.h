/* The topics that a WebSocket's client follows. A caller's own topic is given with an empty id. */
#pragma once

#include "api/live/client.h"

/* Has the topic's state sent now and on each change. Subscribing again only sends it again. */
enum error socket_topics_add(struct client *client, const struct topic *topic);

bool socket_topics_has(const struct client *client, const struct topic *topic);

/* These two do nothing if the client does not follow the topic. */
void socket_topics_resend(struct client *client, const struct topic *topic);
void socket_topics_remove(struct client *client, const struct topic *topic);

void socket_topics_remove_all(struct client *client);

/* Call it when the client's player has changed, so that it follows that player's own topics. */
void socket_topics_change_player(struct client *client);

/* A hidden client does not make its player count as online. */
void socket_topics_set_hidden(struct client *client, bool hidden);

/* Every kind of topic, and the names by which clients ask for topics. */
#pragma once

#include "api/live/topic_type.h"

/* X(kind, name) stands for `topic_type_name`, which is in api/topics/name_topic.c. */
/* clang-format off */
#define TOPIC_TYPES(X) \
    X(TOPIC_GAME, game) \
    X(TOPIC_LOBBY, lobby) \
    X(TOPIC_INBOX, inbox) \
    X(TOPIC_TOURNAMENT, tournament) \
    X(TOPIC_REVIEW, review)
/* clang-format on */

enum {
    TOPIC_NAME_SIZE = 64
};

const struct topic_type *topic_list_type(enum topic_kind kind);

/*
 * Reads a name such as "game:ID". The id of the caller's own topic is left empty. Fails with
 * ERR_BAD_REQUEST for an unknown kind, and with ERR_NOT_FOUND for an id that nothing could have.
 */
enum error topic_list_parse(const char *name, struct topic *topic);

void topic_list_format(const struct topic *topic, char name[static TOPIC_NAME_SIZE]);

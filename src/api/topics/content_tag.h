/* The tag of a topic that has no version: a hash of what it shows, leaving out running clocks. */
#pragma once

#include "api/live/topic_type.h"

/* Start with it zeroed. */
struct content_tag {
    uint64_t hash;
};

void content_tag_add_number(struct content_tag *tag, int64_t number);
void content_tag_add_player(struct content_tag *tag, const struct player *player);
void content_tag_add_games(struct content_tag *tag, const struct games *games);

void content_tag_format(const struct content_tag *tag, char text[static TOPIC_TAG_SIZE]);

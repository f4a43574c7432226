#include "api/topics/content_tag.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static void add_bytes(struct content_tag *tag, const void *bytes, size_t length)
{
    uint64_t parts[] = {tag->hash, text_hash(bytes, length)};
    tag->hash = text_hash(parts, sizeof parts);
}

void content_tag_add_number(struct content_tag *tag, int64_t number)
{
    add_bytes(tag, &number, sizeof number);
}

void content_tag_add_player(struct content_tag *tag, const struct player *player)
{
    content_tag_add_number(tag, player->id);
    content_tag_add_number(tag, player->guest);
    add_bytes(tag, player->name, strlen(player->name));
}

void content_tag_add_games(struct content_tag *tag, const struct games *games)
{
    content_tag_add_number(tag, (int64_t)games->count);
    for (const struct game *game = games->at; game < games->at + games->count; game++) {
        add_bytes(tag, game->id, strlen(game->id));
        content_tag_add_number(tag, game->version);

        /* Renaming a player does not raise the version of an ended game. */
        content_tag_add_player(tag, &game->players[MARK_X]);
        content_tag_add_player(tag, &game->players[MARK_O]);
        content_tag_add_player(tag, &game->invitee);
    }
}

void content_tag_format(const struct content_tag *tag, char text[static TOPIC_TAG_SIZE])
{
    snprintf(text, TOPIC_TAG_SIZE, "%016" PRIx64, tag->hash);
}

/* A bot's entry in a tournament. Its games come through the inbox, like any others. */
#pragma once

#include "cli/connect/api_client.h"
#include "game/game.h"

/* A zeroed one is in no tournament. */
struct entry {
    char tournament_id[GAME_ID_SIZE];
    char player_id[24];
    bool is_in;
};

/* Joins the tournament with this id or code, if it is in the bot's mode. */
enum error entry_make(struct entry *entry, struct api_client *client, const char *tournament,
                      const char *mode);

/* Between games: joins again if the bot was set aside for a missed move, and notices the end. */
enum error entry_check(struct entry *entry, struct api_client *client);

/* Asks for no more pairings. */
void entry_withdraw(struct entry *entry, struct api_client *client);

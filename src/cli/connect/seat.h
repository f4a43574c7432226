/* The bot's seat at one game on a site: a thread that follows the game and acts on its turns. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "cli/connect/outside_engine.h"
#include "game/game.h"

/* What all of a bot's games share. */
struct bot_setup {
    const char *site; /* with no slash at its end */
    const char *token;
    char player_id[24];
    struct engine_setup engine;
    int most_move_ms;
};

struct seat {
    char game_id[GAME_ID_SIZE]; /* empty while the seat is free */
    const struct bot_setup *bot;
    pthread_t thread;
    atomic_bool is_idle; /* the opponent has not moved for a long time */
    atomic_bool is_done;
};

/* Plays until the game ends or the program is to stop. */
void seat_take(struct seat *seat, const struct bot_setup *bot, const char *game_id);

/* Waits for that, and frees the seat. */
void seat_release(struct seat *seat);

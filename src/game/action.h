/* Everything that can happen to a game, as pure functions of the game, the action and the time. */
#pragma once

#include "game/game.h"

enum {
    ANY_PLY = -1
};

enum action_kind {
    /* A player's. */
    ACTION_JOIN,
    ACTION_DECLINE_CHALLENGE,
    ACTION_MOVE,
    ACTION_CHOOSE,
    ACTION_RESIGN,
    ACTION_ABORT,
    ACTION_CLAIM,
    ACTION_OFFER,
    ACTION_DECLINE,
    ACTION_LABEL,
    ACTION_REACT,

    /* The server's, which needs no player. */
    ACTION_WATCH, /* somebody is watching */
};

/* Its texts are borrowed. */
struct action {
    enum action_kind kind;

    const char *move; /* as typed */
    enum opening_choice choice;
    int ply;             /* the moves that the caller has seen, or ANY_PLY */
    uint64_t moves_hash; /* unless 0, the game_moves_hash that the move was chosen for */

    /* Neither is charged to the player's clock. */
    int lag_ms;        /* the connection's round trip, of which at most MAX_LAG_MS counts */
    int64_t waited_ms; /* in the server */
    bool offers_draw;  /* with the move */

    enum offer offer;
    bool only_accepts;
    const char *rematch_id; /* for the new game, should this offer agree a rematch */

    enum reaction reaction;
    const char *labels[2]; /* NULL leaves one as it is */
};

/* Brings a game up to `now`, which can end it. Call it before action_apply. */
void action_pass_time(struct game *game, struct moment now);

/* Ends the game if the player's clock had run out when they acted. Returns whether it did. */
bool action_comes_too_late(struct game *game, const struct player *player,
                           const struct action *action);

/* Makes a new game part of a tournament, where its players have these names. */
void action_enter_in_tournament(struct game *game, const char *tournament_id,
                                const char *const names[static 2]);

/* Aborts an open game on behalf of neither player, as when its tournament is ended early. */
void action_call_off(struct game *game);

/* Whether action_apply would let this player join. */
enum error action_check_join(const struct game *game, const struct player *player);

/* A failure changes nothing. Whatever watchers can see a change in has a higher version. */
enum error action_apply(struct game *game, const struct player *player,
                        const struct action *action);

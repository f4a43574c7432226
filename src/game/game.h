/* One game between two players: its terms, seats, position, clocks and offers. All by value. */
#pragma once

#include "game/opening.h"
#include "game/player.h"
#include "game/reactions.h"
#include "game/uptime.h"
#include "rules/position.h"

enum {
    GAME_ID_SIZE = 12 + 1 /* 71 bits in letters and digits */
};

enum opponent {
    OPPONENT_LINK,
    OPPONENT_LOCAL,
    OPPONENT_ANYONE,
    OPPONENT_BOT,
    OPPONENT_COUNT
};
enum status {
    STATUS_WAITING,
    STATUS_PLAYING,
    STATUS_FINISHED,
    STATUS_ABORTED,
    STATUS_COUNT
};
enum offer {
    OFFER_DRAW,
    OFFER_TAKEBACK,
    OFFER_REMATCH,
    OFFER_COUNT
};
enum offer_outcome {
    OFFER_UNANSWERED,
    OFFER_ACCEPTED,
    OFFER_DECLINED,
    OFFER_WITHDRAWN,
    OFFER_OUTCOME_COUNT
};
enum abort_reason {
    ABORT_UNKNOWN, /* also for a game that is not aborted */
    ABORT_CANCELLED,
    ABORT_DECLINED,
    ABORT_NOBODY_JOINED,
    ABORT_NO_MOVE,
    ABORT_DELETED,
    ABORT_BANNED,
    ABORT_RESTARTED,
    ABORT_REASON_COUNT
};

/* As the API and the database spell them. */
extern const char *const opponent_names[OPPONENT_COUNT];
extern const char *const status_names[STATUS_COUNT];
extern const char *const offer_names[OFFER_COUNT];
extern const char *const offer_outcome_names[OFFER_OUTCOME_COUNT];
extern const char *const abort_reason_names[ABORT_REASON_COUNT];

/* Either a time for each move, or a total with an increment. All zero for no clock. */
struct time_control {
    int per_move_s;
    int initial_s;
    int increment_s;
};

/* What is fixed when a game is made. */
struct terms {
    struct mode mode;
    enum mark first;
    enum opening_rule opening;
    int start_ply; /* how many of the moves were given, in a game from a position */
    enum opponent opponent;
    bool rated;
    int level; /* the bot's, or 0 */
    struct time_control clock;
};

/* Its times are steady: see uptime.h. */
struct timing {
    int64_t left_ms[2];  /* as of since_at_ms */
    int64_t credited_ms; /* given back to the clocks for outages */
    int64_t since_at_ms; /* the game's deadline counts from here */
    int64_t down_ms;     /* the moment's down_ms, as far as it has been credited */
    int64_t check_at_ms; /* when to look at the game unasked; 0 once it is over */
};

struct series {
    int wins[2];
    int draws;
};

/* Rounded. `before` is set when the seat is taken, and `after` once a rated game has finished. */
struct rating_change {
    int before;
    int after;
};

/* What became of the latest offer. It is all zero again after the next move or offer. */
struct last_offer {
    enum offer_outcome outcome;
    enum offer offer;
    enum mark from;
};

struct abort_cause {
    enum abort_reason reason;
    enum mark by; /* or MARK_NONE */
};

struct seat_state {
    bool provisional;   /* of its player's rating before the game */
    int64_t away_at_ms; /* 0 unless its player has left: see absence.h */
};

/* Arrays of two are indexed by mark, and game_choose swaps them. A text that is not set is empty.
 */
struct game {
    char id[GAME_ID_SIZE];
    struct terms terms;
    char previous[GAME_ID_SIZE]; /* the game that this is a rematch of */
    struct series earlier;       /* the series before this game */
    char tournament[GAME_ID_SIZE];
    int64_t created_at_ms;
    struct player invitee; /* of a challenge: the only one who may take the free seat */

    enum status status;
    int version;
    struct player players[2];
    char labels[2][NAME_SIZE]; /* the sides' names in a local game or a tournament */
    struct position position;
    struct opening opening;
    struct outcome result;
    int64_t ended_at_ms;           /* 0 while it is open */
    enum mark offers[OFFER_COUNT]; /* who made each */
    struct last_offer last_offer;
    struct abort_cause aborted;
    struct reactions reactions[2];
    char rematch[GAME_ID_SIZE];
    struct rating_change ratings[2];
    struct seat_state seats[2];
    bool over_win_limit; /* it was to be rated, but its winner had beaten too many newcomers */
    struct timing timing;

    struct moment as_of; /* when this copy was true: "now" for every function of a game */
};

/* Takes in a change of a player. A ban or a deletion makes it due; a deletion erases their label.
 */
void game_update_player(struct game *game, const struct player *player);

/* Sets the labels that are not NULL, and returns whether that changed any. */
bool game_label(struct game *game, const char *const labels[static 2]);

/* Makes a choice that is open in the opening. If it is a swap, the players change seats. */
void game_choose(struct game *game, enum opening_choice choice);

/* Whether text has the form of an id. */
bool game_id_is_valid(const char *id);

/* Waiting or playing. */
bool game_is_open(const struct game *game);

/* Waiting in the lobby. */
bool game_is_seeking(const struct game *game);

/* Waiting for its invitee. */
bool game_is_challenge(const struct game *game);

bool game_is_in_tournament(const struct game *game);

/* Fails with ERR_NOT_STARTED or ERR_GAME_OVER. */
enum error game_check_playing(const struct game *game);

/* In an opening, a choice counts as a move. Moves that were given at the start do not count. */
bool game_both_have_moved(const struct game *game);

/* Whether a player may call the game off: before both have moved, or on one device. */
bool game_can_abort(const struct game *game);

/* The seat that must act. MARK_NONE unless the game is being played. */
enum mark game_turn(const struct game *game);

/* The choices that it must pick from are the first this many of `enum opening_choice`. Usually 0.
 */
int game_choice_count(const struct game *game);

/* The player's side, or MARK_NONE. In a local game it is the side to move. */
enum mark game_side_of(const struct game *game, int64_t player_id);

/* Whether one of the site's own bots is to move. */
bool game_awaits_bot(const struct game *game);

/* Differs between any two lists of moves and choices, in practice. Never 0. */
uint64_t game_moves_hash(const struct game *game);

/* What to call a side: its label, or its player's name, or "" for an empty seat. */
const char *game_side_name(const struct game *game, enum mark mark);

/* The score over this game and the rematches before it. */
struct series game_series(const struct game *game);

/* A tournament: its settings, who has entered, and who has been paired with whom. */
#pragma once

#include "game/game.h"

enum {
    TOURNAMENT_ID_SIZE = GAME_ID_SIZE,
    TOURNAMENT_CODE_SIZE = 6 + 1,

    MAX_ENTRANTS = 1000,
    MAX_ROUND_ROBIN_ENTRANTS = 50,
    MAX_SWISS_ROUNDS = 30,
    MAX_ARENA_MINUTES = 12 * 60,
    MAX_ARENA_GAMES = 20000,

    NO_ENTRANT = -1,
};

enum system {
    SYSTEM_ARENA,
    SYSTEM_SWISS,
    SYSTEM_ROUND_ROBIN,
    SYSTEM_COUNT
};
enum stage {
    STAGE_WAITING,
    STAGE_RUNNING,
    STAGE_PAUSED,
    STAGE_FINISHED,
    STAGE_COUNT
};
enum entry {
    ENTRY_IN,
    ENTRY_LEFT,    /* may join again */
    ENTRY_REMOVED, /* may not */
    ENTRY_COUNT
};
enum result {
    RESULT_OPEN,
    RESULT_X_WINS,
    RESULT_O_WINS,
    RESULT_DRAW,
    RESULT_VOID, /* counts for neither side */
    RESULT_COUNT
};

/* As the API and the database spell them. */
extern const char *const system_names[SYSTEM_COUNT];
extern const char *const stage_names[STAGE_COUNT];
extern const char *const entry_names[ENTRY_COUNT];
extern const char *const result_names[RESULT_COUNT];

/* What is fixed when a tournament is made. */
struct tournament_settings {
    char name[TITLE_SIZE];
    enum system system;
    struct terms terms; /* of every game */
    int minutes;        /* an arena's length */
    int rounds;         /* a Swiss's rounds, or 0 for as many as the field needs */
    bool both_sides;    /* each pair plays twice in its round, and each moves first once */
    bool listed;
    bool bots;          /* whether bots may enter */
    bool made_up_names; /* entrants are given a name, and cannot type one */
};

struct entrant {
    int64_t player_id;
    char name[NAME_SIZE];
    bool name_locked; /* the organiser chose the name */
    bool bot;
    enum entry entry;
    bool in_field;        /* false for someone who left or was removed before the start */
    int64_t joined_at_ms; /* the latest time that they asked to play */
};

/* A game, or a bye: a point for X without a game. X is whoever opened the game. */
struct pairing {
    int round;
    int sides[2];            /* indexes of entrants; O is NO_ENTRANT in a bye */
    char game[GAME_ID_SIZE]; /* empty in a bye */
    enum result played;      /* how the game ended */
    enum result corrected;   /* what the organiser put in its place, or RESULT_OPEN */
    int absent;              /* the entrant who lost by not turning up, or NO_ENTRANT */
    bool swapped;            /* the players exchanged sides in the opening */
    int64_t ended_at_ms;
};

/* The arrays belong to whoever made the struct. Entries are added to them, and never taken out. */
struct tournament {
    char id[TOURNAMENT_ID_SIZE];
    char code[TOURNAMENT_CODE_SIZE];
    int64_t organiser_id;
    struct tournament_settings settings;
    int64_t created_at_ms;

    enum stage stage;
    int version;
    int round;               /* the latest that was paired; an arena counts each set of new games */
    int64_t run_ms;          /* how long it had run when it was last paused */
    int64_t resumed_at_ms;   /* when its stage last changed */
    int64_t resumed_down_ms; /* what tournament_down_ms was then */
    int64_t check_at_ms;     /* when to see whether it has games to start, or 0 for never */

    struct entrant *entrants;
    int entrant_count;
    struct pairing *pairings; /* oldest first */
    int pairing_count;

    struct moment as_of; /* "now" for every function of a tournament */
};

/* The index of a player's entry, or NO_ENTRANT. */
int tournament_find_entrant(const struct tournament *tournament, int64_t player_id);

/* How many entrants are in the field, including those who have dropped out since the start. */
int tournament_field_size(const struct tournament *tournament);

/* How many rounds there will be with the field as it is now. An arena has 0. */
int tournament_rounds(const struct tournament *tournament);

/* The present. All of a tournament's times but created_at_ms are steady: see game/uptime.h. */
int64_t tournament_now_ms(const struct tournament *tournament);

/* Every outage of the service up to the present, added up. */
int64_t tournament_down_ms(const struct tournament *tournament);

/* How long it has been running. Pauses and outages do not count. */
int64_t tournament_run_ms(const struct tournament *tournament);

/* How much longer an arena makes new games. */
int64_t tournament_left_ms(const struct tournament *tournament);

/* Whether an entrant appears in the standings. */
bool tournament_shows(const struct entrant *entrant);

/* The result that counts. */
enum result tournament_result(const struct pairing *pairing);

bool tournament_is_bye(const struct pairing *pairing);

/* The same result, with X and O exchanged. */
enum result tournament_swap_result(enum result result);

/* How a game ended, for the sides that its players began with. */
enum result tournament_result_of_game(const struct game *game);

/* What moderators see of players and do to them, and the log of it. */
#pragma once

#include "base/arena.h"
#include "game/player.h"
#include "store/db/db.h"

/* A player, with the facts that are not public. */
struct player_file {
    struct player player;
    bool moderator;
    bool unranked; /* taken off the leaderboards */
    bool name_locked;
    int64_t named_at_ms;
};

struct player_files {
    size_t count;
    struct player_file *at;
};

enum {
    MODERATION_ACTION_SIZE = 16
};

struct moderation_entry {
    int64_t at_ms;
    struct player moderator; /* with an id of 0 for the operator */
    struct player player;
    char action[MODERATION_ACTION_SIZE];
    char old_name[NAME_SIZE]; /* empty unless it was a rename */
};

struct moderation_log {
    size_t count;
    struct moderation_entry *at;
};

/* Fails with ERR_NOT_FOUND for a player who never was, or is deleted. */
enum error moderation_find(struct db *db, int64_t player_id, struct player_file *file);

/* Fails with ERR_NOT_ALLOWED unless the player is a moderator, and with ERR_BANNED if banned. */
enum error moderation_check_moderator(struct db *db, int64_t player_id);

/* Fails with ERR_NOT_ALLOWED if a moderator has locked the player's name. */
enum error moderation_check_name_unlocked(struct db *db, int64_t player_id);

/* The players whose names start with `start`, in the order of their names. */
enum error moderation_search(struct db *db, struct arena *arena, const struct name *start,
                             int limit, struct player_files *files);

/* The names that players have most recently picked. */
enum error moderation_list_newest(struct db *db, struct arena *arena, int limit,
                                  struct player_files *files);

/* The newest entries first. */
enum error moderation_read_log(struct db *db, struct arena *arena, int limit,
                               struct moderation_log *log);

/* Stores a file's four switches, and logs the action. It needs the player's row to be locked. */
enum error moderation_store(struct db *db, const struct player_file *file, int64_t moderator_id,
                            const char *action, const char *old_name);

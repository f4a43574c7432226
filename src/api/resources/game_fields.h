/* What the fields of a request or a socket's message ask of a game. Texts borrow from `body`. */
#pragma once

#include <cjson/cJSON.h>

#include "base/names/name_policy.h"
#include "game/action.h"

enum error game_fields_read_terms(const cJSON *body, struct terms *terms);

/* Part of the terms. The mode must have been read. */
enum error game_fields_read_opening(const cJSON *body, struct terms *terms);

/* Plays the array `moves`, if there is one, in a position that has been started. */
enum error game_fields_read_moves(const cJSON *body, struct position *position);

/* The moves that a game starts from. Any at all make `terms`, which must have been read, unrated.
 */
enum error game_fields_read_start(const cJSON *body, struct terms *terms, struct cells *start);

/* The creator's side. */
enum error game_fields_read_mark(const cJSON *body, enum mark *mark);

enum error game_fields_read_move(const cJSON *body, struct action *action);
enum error game_fields_read_labels(const cJSON *body, const struct name_policy *policy,
                                   struct arena *arena, const char *labels[static 2]);

/* The name is NULL if none is given. */
enum error game_fields_read_name(const cJSON *body, const struct name_policy *policy,
                                 const char *field, struct arena *arena, const struct name **name);

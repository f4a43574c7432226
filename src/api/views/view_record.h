/* A record that was read: its position, and what the reader found out and guessed. */
#pragma once

#include <cjson/cJSON.h>

#include "game/record/record.h"

/* The caller owns the result. */
cJSON *view_record(const struct record *record);

/* The text board, and then each note on a line. */
void view_record_text(const struct record *record, struct buffer *text);

/* A game written in each notation that fits its mode. The caller owns the result. */
cJSON *view_notations(const struct game *game);

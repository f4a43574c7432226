/* Tournaments as JSON, which the caller owns, and their standings as text. */
#pragma once

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "tournament/tournament.h"

/* For a tournament that was read whole. */
cJSON *view_tournament(const struct tournament *tournament, const char *origin);

/* For one from a list: no standings and no games. */
cJSON *view_tournament_summary(const struct tournament *tournament, const char *origin);

void view_tournament_text(const struct tournament *tournament, struct buffer *text);
void view_tournament_csv(const struct tournament *tournament, struct buffer *text);

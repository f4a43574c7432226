/* Rows of the leaderboard: as JSON, as a table for a terminal, and as CSV for a spreadsheet. */
#pragma once

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "store/leaderboard/leaderboard.h"

/* The caller owns the result. */
cJSON *view_leader(const struct leader *leader);

/* `own`, if it has a player who is not on the page, goes under it. */
void view_leaders_text(const struct ladder *ladder, const struct leaders *page,
                       const struct leader *own, struct buffer *text);

void view_leaders_csv_header(struct buffer *text);
void view_leaders_csv(const struct leaders *page, struct buffer *text);

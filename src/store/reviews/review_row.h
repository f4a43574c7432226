/* For this folder: a review as the texts of its row. */
#pragma once

#include "review/review.h"
#include "store/db/db.h"

#define REVIEW_COLUMNS "id, mode, first, moves, opening_plies, done, findings"

/* Reads REVIEW_COLUMNS. It fails if they are damaged, or name a mode of a newer version. */
enum error review_row_read(struct db *db, struct review *review);

void review_row_write_moves(const struct review *review, struct buffer *text);
void review_row_write_findings(const struct review *review, struct buffer *text);

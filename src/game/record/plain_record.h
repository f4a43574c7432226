/*
 * Records of plain text: PGN-like tags, if any, and then moves in our notation or a one-line one.
 *
 *     [Mode "classic"]
 *     [X "Ada"]
 *     [O "Lin"]
 *
 *     1. a1 a2
 *     2. b2
 */
#pragma once

#include "game/record/record.h"

/* Takes text from typed_text_read. */
enum error plain_record_read(const char *text, struct record_hints hints, struct record *record);

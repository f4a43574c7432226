/*
 * The files of Piskvork and the Gomocup tournament:
 *
 *     Piskvorky 15x15, 11:11, 0     the size, the players' levels, and which player started
 *     8,8,1250                      column, row and milliseconds, from 1 at the top left
 *     pbrain-ada.exe                the two players, if it names them
 *     pbrain-lin.exe
 *     -1                            a code of the manager's
 *     1,Renju                       Gomocup's league, which hints at the rule
 */
#pragma once

#include "game/record/record.h"

/* Both take text from typed_text_read. */
bool psq_is_meant(const char *text);
enum error psq_read(const char *text, struct record_hints hints, struct record *record);

void psq_write(const struct game *game, struct buffer *text);

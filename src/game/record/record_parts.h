/* What the readers and writers of all notations share. */
#pragma once

#include "base/clock.h"
#include "game/record/record.h"

/* Adds a note, unless the record has one with that code already. `params` may be NULL. */
void record_note(struct record *record, const char *code, const struct error_param *params,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* Copies as many whole characters as fit, without the spaces around them. */
void record_copy_tag(char tag[static RECORD_TAG_SIZE], const char *text, size_t length);

/* The same, but "2003.10.7 12:00" and the like become "2003-10-07". */
void record_copy_date(char date[static RECORD_TAG_SIZE], const char *text, size_t length);

/* Finds a gomoku rule by any of its usual names, anywhere in the text, or by Gomocup's number. */
bool record_find_rule(const char *text, enum rule *rule);

/* The usual name of a gomoku rule. */
const char *record_rule_name(enum rule rule);

/* A mode whose name is known to be good. */
struct mode record_mode(const char *name);

/* Puts "Line N: " before the latest failure's detail, and returns `error`, which may be OK. */
enum error record_blame_line(int line, enum error error);

/* Puts the number and the text of the next move before it, likewise. */
enum error record_blame_move(const struct position *position, const char *move, enum error error);

/* Adds `value` with a backslash before each of the `special` characters. */
void record_add_escaped(struct buffer *text, const char *value, const char *special);

/* The day on which the game was made, as in 2026-01-31, or "" for mere moves, which have none. */
void record_date_of(const struct game *game, char date[static TIMESTAMP_SIZE]);

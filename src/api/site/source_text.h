/*
 * Makes a script, a style sheet or a page about a quarter smaller to send, with no build step. It
 * drops indentation and the comments that begin a line. Line breaks stay, so that a line number in
 * a browser's error is the source's own.
 *
 * It does not parse, so no string in www/ may span lines. A test checks that every file means the
 * same afterwards.
 */
#pragma once

#include "base/arena.h"

const char *source_text_shorten(struct arena *arena, const char *text);

/* The same, and they drop comments within a line, and spaces that mean nothing. */
const char *source_text_shorten_script(struct arena *arena, const char *text);
const char *source_text_shorten_style(struct arena *arena, const char *text);

/* Reading a small text file that a setting names. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* Fails with ERR_USAGE unless the file can be read, is UTF-8, and is at most a megabyte. */
enum error text_file_read(const char *path, struct arena *arena, const char **text);

/* The thread that finds the games whose deadline or bot is due, and has the writer look at them. */
#pragma once

#include "service/writer.h"

struct sweeper *sweeper_create(const char *database_url, struct writer *writer);
void sweeper_destroy(struct sweeper *sweeper);

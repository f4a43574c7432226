/* A list of rows' ids, as text. It is borrowed, or lives in an arena. */
#pragma once

#include <stddef.h>

struct ids {
    size_t count;
    const char **at;
};

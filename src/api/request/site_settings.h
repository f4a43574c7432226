/* What the operator has chosen that the pages show. */
#pragma once

#include <stdbool.h>

/* Its texts are borrowed, and either may be NULL. */
struct site_settings {
    const char *name;
    const char *about;
    bool hides_addresses; /* from the log */
};

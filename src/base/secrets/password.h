/* Passwords, under Argon2id. Each hash or check takes 64 MiB and about a tenth of a second. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum {
    PASSWORD_MIN_CHARACTERS = 8,
    PASSWORD_MAX_BYTES = 1024,
};

/* It holds its salt and its costs. It is empty for a player with no password. */
struct password_hash {
    char text[128];
};

/* Whether UTF-8 text may become a password. Fails with ERR_BAD_REQUEST. */
enum error password_check_new(const char *password);

/* Fails with ERR_UNAVAILABLE when memory is short. */
enum error password_hash(const char *password, struct password_hash *hash);

/* An empty hash matches no password, and checking it takes as long as checking a real one. */
bool password_matches(const struct password_hash *hash, const char *password);

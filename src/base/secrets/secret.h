/* Values that nobody can guess: ids, tokens, and the hashes under which tokens are stored. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TOKEN_SIZE = 43 + 1 /* 256 bits in letters and digits */
};

struct token_hash {
    unsigned char bytes[32];
};

/* Call once, before any thread starts. */
bool secret_init(void);

uint64_t secret_number(void);
void secret_bytes(void *bytes, size_t length);

/* Fills `text` with random letters and digits, and a NUL. */
void secret_text(char *text, size_t size);

/* A token is too random to guess, so a fast hash is as safe as a password hash. */
struct token_hash secret_hash(const char *token);

/* Compares in constant time. */
bool secret_hash_equal(const struct token_hash *a, const struct token_hash *b);

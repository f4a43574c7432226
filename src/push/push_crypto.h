/*
 * Web Push's cryptography, on the curve P-256: encrypting a message so that only one browser can
 * read it (RFC 8291), and signing a request as this site's (VAPID, RFC 8292).
 */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

enum {
    PUSH_PRIVATE_KEY_SIZE = 32,
    PUSH_PUBLIC_KEY_SIZE = 65, /* 4, then x and y */
    PUSH_AUTH_SIZE = 16,
    PUSH_SALT_SIZE = 16,
};

struct push_key {
    uint8_t private_key[PUSH_PRIVATE_KEY_SIZE];
    uint8_t public_key[PUSH_PUBLIC_KEY_SIZE];
};

/* What a browser gives out when it subscribes. */
struct push_reader {
    uint8_t public_key[PUSH_PUBLIC_KEY_SIZE];
    uint8_t auth[PUSH_AUTH_SIZE];
};

/* Keys are written in base64url. These two fail with ERR_BAD_REQUEST. */
enum error push_key_parse(const char *private_key, struct push_key *key);
enum error push_reader_parse(const char *p256dh, const char *auth, struct push_reader *reader);

void push_add_base64(struct buffer *text, const void *bytes, size_t length);

struct push_key push_key_random(void);

/* Adds a request's body. The key and the salt must be new for each message. */
void push_encrypt(const struct push_reader *reader, const struct push_key *key,
                  const uint8_t salt[static PUSH_SALT_SIZE], const char *message,
                  struct buffer *body);

/* Adds an Authorization header's value. `claims` is the JSON to sign. */
void push_authorize(const struct push_key *site_key, const char *claims, struct buffer *value);

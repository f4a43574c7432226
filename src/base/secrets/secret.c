#include "base/secrets/secret.h"

#include <sodium.h>
#include <string.h>

bool secret_init(void)
{
    return sodium_init() >= 0;
}

uint64_t secret_number(void)
{
    uint64_t number;
    randombytes_buf(&number, sizeof number);
    return number;
}

void secret_bytes(void *bytes, size_t length)
{
    randombytes_buf(bytes, length);
}

void secret_text(char *text, size_t size)
{
    static const char alphabet[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    size_t length = 0;
    while (length + 1 < size) {
        unsigned char bytes[64];
        randombytes_buf(bytes, sizeof bytes);
        for (size_t i = 0; i < sizeof bytes && length + 1 < size; i++) {
            /* Skip the two values beyond the alphabet, so that all characters are equally likely.
             */
            if (bytes[i] % 64U < sizeof alphabet - 1)
                text[length++] = alphabet[bytes[i] % 64U];
        }
    }
    text[length] = '\0';
}

struct token_hash secret_hash(const char *token)
{
    struct token_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const unsigned char *)token, strlen(token),
                       NULL, 0);
    return hash;
}

bool secret_hash_equal(const struct token_hash *a, const struct token_hash *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

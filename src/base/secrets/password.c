#include "base/secrets/password.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

static_assert(sizeof(struct password_hash) == crypto_pwhash_STRBYTES, "libsodium fills it");

/* Normalizes it, as keyboards encode "é" in two ways. Release the result with forget(). */
static char *normalise(const char *password)
{
    char *normal = (char *)utf8proc_NFKC((const utf8proc_uint8_t *)password);
    return normal ? normal : memory_copy_text(password);
}

static void forget(char *password)
{
    sodium_memzero(password, strlen(password));
    free(password);
}

enum error password_check_new(const char *password)
{
    int characters = 0;
    for (const char *byte = password; *byte; byte++)
        characters += (*byte & 0xc0) != 0x80;
    if (characters < PASSWORD_MIN_CHARACTERS)
        return FAIL_WITH(
            ERR_BAD_REQUEST,
            PARAMS(param_cause("short_password"), param_number("min", PASSWORD_MIN_CHARACTERS)),
            "A password needs at least %d characters.", PASSWORD_MIN_CHARACTERS);
    if (strlen(password) > PASSWORD_MAX_BYTES)
        return FAIL_BECAUSE(ERR_BAD_REQUEST, "long_password",
                            "A password can have at most %d bytes.", PASSWORD_MAX_BYTES);
    return OK;
}

enum error password_hash(const char *password, struct password_hash *hash)
{
    char *normal = normalise(password);
    int failed = crypto_pwhash_str_alg(
        hash->text, normal, strlen(normal), crypto_pwhash_OPSLIMIT_INTERACTIVE,
        crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13);
    forget(normal);
    return failed ? FAIL(ERR_UNAVAILABLE, "Memory is short; try again in a moment.") : OK;
}

bool password_matches(const struct password_hash *hash, const char *password)
{
    if (hash->text[0] == '\0') {
        struct password_hash decoy;
        (void)password_hash(password, &decoy);
        return false;
    }
    char *normal = normalise(password);
    bool matches = crypto_pwhash_str_verify(hash->text, normal, strlen(normal)) == 0;
    forget(normal);
    return matches;
}

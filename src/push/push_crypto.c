#include "push/push_crypto.h"

#include <nettle/base64.h>
#include <nettle/ecc-curve.h>
#include <nettle/ecdsa.h>
#include <nettle/gcm.h>
#include <nettle/hmac.h>
#include <string.h>

#include "base/secrets/secret.h"

enum {
    NUMBER_SIZE = 32,
    UNCOMPRESSED_POINT = 4,
    LAST_RECORD = 2,
};

void push_add_base64(struct buffer *text, const void *bytes, size_t length)
{
    struct base64_encode_ctx encoder;
    base64url_encode_init(&encoder);
    char digits[BASE64_ENCODE_FINAL_LENGTH];
    for (size_t i = 0; i < length; i++)
        buffer_add(text, digits,
                   base64_encode_single(&encoder, digits, ((const uint8_t *)bytes)[i]));
    if (base64_encode_final(&encoder, digits) > 0)
        buffer_add_char(text, digits[0]); /* the rest is padding */
}

/* Whether the text, with or without padding, gives exactly `size` bytes. */
static bool read_base64(const char *text, uint8_t *bytes, size_t size)
{
    struct base64_decode_ctx decoder;
    base64url_decode_init(&decoder);
    size_t length = 0;
    for (; *text; text++) {
        uint8_t byte;
        int count = base64_decode_single(&decoder, &byte, *text);
        if (count < 0 || length + (size_t)count > size)
            return false;
        if (count > 0)
            bytes[length++] = byte;
    }
    return length == size;
}

static void fill_random(void *context, size_t length, uint8_t *bytes)
{
    (void)context;
    secret_bytes(bytes, length);
}

/* Each of these two initialises its result, even where the bytes are no key and it returns false.
 */
static bool read_scalar(const uint8_t *bytes, struct ecc_scalar *scalar)
{
    mpz_t number;
    nettle_mpz_init_set_str_256_u(number, NUMBER_SIZE, bytes);
    ecc_scalar_init(scalar, nettle_get_secp_256r1());
    bool valid = ecc_scalar_set(scalar, number);
    mpz_clear(number);
    return valid;
}

static bool read_point(const uint8_t *bytes, struct ecc_point *point)
{
    mpz_t x, y;
    nettle_mpz_init_set_str_256_u(x, NUMBER_SIZE, bytes + 1);
    nettle_mpz_init_set_str_256_u(y, NUMBER_SIZE, bytes + 1 + NUMBER_SIZE);
    ecc_point_init(point, nettle_get_secp_256r1());
    bool valid = bytes[0] == UNCOMPRESSED_POINT && ecc_point_set(point, x, y);
    mpz_clears(x, y, NULL);
    return valid;
}

/* Multiplies a point, or with NULL the curve's generator, and writes the result as a public key. */
static void multiply(const struct ecc_scalar *scalar, const struct ecc_point *point_or_null,
                     uint8_t bytes[static PUSH_PUBLIC_KEY_SIZE])
{
    struct ecc_point product;
    ecc_point_init(&product, nettle_get_secp_256r1());
    if (point_or_null)
        ecc_point_mul(&product, scalar, point_or_null);
    else
        ecc_point_mul_g(&product, scalar);

    mpz_t x, y;
    mpz_inits(x, y, NULL);
    ecc_point_get(&product, x, y);
    bytes[0] = UNCOMPRESSED_POINT;
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes + 1, x);
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes + 1 + NUMBER_SIZE, y);
    mpz_clears(x, y, NULL);
    ecc_point_clear(&product);
}

static bool derive_public_key(struct push_key *key)
{
    struct ecc_scalar scalar;
    bool valid = read_scalar(key->private_key, &scalar);
    if (valid)
        multiply(&scalar, NULL, key->public_key);
    ecc_scalar_clear(&scalar);
    return valid;
}

struct push_key push_key_random(void)
{
    struct push_key key;
    do
        secret_bytes(key.private_key, sizeof key.private_key);
    while (!derive_public_key(&key));
    return key;
}

enum error push_key_parse(const char *private_key, struct push_key *key)
{
    *key = (struct push_key){0};
    if (!read_base64(private_key, key->private_key, sizeof key->private_key) ||
        !derive_public_key(key))
        return FAIL(ERR_BAD_REQUEST, "That is not a private key on P-256.");
    return OK;
}

enum error push_reader_parse(const char *p256dh, const char *auth, struct push_reader *reader)
{
    *reader = (struct push_reader){0};
    if (!read_base64(auth, reader->auth, sizeof reader->auth))
        return FAIL(ERR_BAD_REQUEST, "\"auth\" must be %d bytes in base64url.", PUSH_AUTH_SIZE);

    bool has_size = read_base64(p256dh, reader->public_key, sizeof reader->public_key);
    struct ecc_point point;
    bool is_on_curve = read_point(reader->public_key, &point);
    ecc_point_clear(&point);
    if (!has_size || !is_on_curve)
        return FAIL(ERR_BAD_REQUEST, "\"p256dh\" must be a public key on P-256, in base64url.");
    return OK;
}

/* HKDF with SHA-256 (RFC 5869), for at most one block of output. Salts here all have 16 bytes. */
static void derive(const uint8_t salt[static PUSH_SALT_SIZE],
                   const uint8_t secret[static NUMBER_SIZE], const void *info, size_t info_length,
                   uint8_t *output, size_t length)
{
    struct hmac_sha256_ctx hmac;
    uint8_t extracted[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&hmac, PUSH_SALT_SIZE, salt);
    hmac_sha256_update(&hmac, NUMBER_SIZE, secret);
    hmac_sha256_digest(&hmac, sizeof extracted, extracted);

    hmac_sha256_set_key(&hmac, sizeof extracted, extracted);
    hmac_sha256_update(&hmac, info_length, info);
    hmac_sha256_update(&hmac, 1, (const uint8_t[]){1});
    hmac_sha256_digest(&hmac, length, output);
}

/* The secret that the browser can also work out, from its own private key and our public one. */
static void agree(const struct push_reader *reader, const struct push_key *key,
                  uint8_t secret[static NUMBER_SIZE])
{
    struct ecc_scalar scalar;
    struct ecc_point point;
    uint8_t shared[PUSH_PUBLIC_KEY_SIZE];
    read_scalar(key->private_key, &scalar);
    read_point(reader->public_key, &point);
    multiply(&scalar, &point, shared);
    ecc_scalar_clear(&scalar);
    ecc_point_clear(&point);

    static const char label[] = "WebPush: info"; /* each label counts with its NUL */
    struct buffer info = {0};
    buffer_add(&info, label, sizeof label);
    buffer_add(&info, reader->public_key, sizeof reader->public_key);
    buffer_add(&info, key->public_key, sizeof key->public_key);
    derive(reader->auth, shared + 1, info.data, info.length, secret, NUMBER_SIZE);
    buffer_finish(&info);
}

void push_encrypt(const struct push_reader *reader, const struct push_key *key,
                  const uint8_t salt[static PUSH_SALT_SIZE], const char *message,
                  struct buffer *body)
{
    static const char key_label[] = "Content-Encoding: aes128gcm";
    static const char nonce_label[] = "Content-Encoding: nonce";
    uint8_t secret[NUMBER_SIZE];
    uint8_t content_key[AES128_KEY_SIZE];
    uint8_t nonce[GCM_IV_SIZE];
    agree(reader, key, secret);
    derive(salt, secret, key_label, sizeof key_label, content_key, sizeof content_key);
    derive(salt, secret, nonce_label, sizeof nonce_label, nonce, sizeof nonce);

    static const uint8_t record_size[] = {0, 0, 0x10, 0}; /* 4096, with the high byte first */
    buffer_add(body, salt, PUSH_SALT_SIZE);
    buffer_add(body, record_size, sizeof record_size);
    buffer_add_char(body, PUSH_PUBLIC_KEY_SIZE);
    buffer_add(body, key->public_key, sizeof key->public_key);

    size_t start = body->length;
    buffer_add_text(body, message);
    buffer_add_char(body, LAST_RECORD);
    uint8_t *record = (uint8_t *)body->data + start;

    struct gcm_aes128_ctx cipher;
    uint8_t tag[GCM_DIGEST_SIZE];
    gcm_aes128_set_key(&cipher, content_key);
    gcm_aes128_set_iv(&cipher, sizeof nonce, nonce);
    gcm_aes128_encrypt(&cipher, body->length - start, record, record);
    gcm_aes128_digest(&cipher, sizeof tag, tag);
    buffer_add(body, tag, sizeof tag);
}

/* ES256: ECDSA over the SHA-256 of the text, written as r and then s. */
static void sign(const struct push_key *key, const char *text,
                 uint8_t bytes[static 2 * NUMBER_SIZE])
{
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, strlen(text), (const uint8_t *)text);
    sha256_digest(&hash, sizeof digest, digest);

    struct ecc_scalar scalar;
    struct dsa_signature signature;
    read_scalar(key->private_key, &scalar);
    dsa_signature_init(&signature);
    ecdsa_sign(&scalar, NULL, fill_random, sizeof digest, digest, &signature);
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes, signature.r);
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes + NUMBER_SIZE, signature.s);
    dsa_signature_clear(&signature);
    ecc_scalar_clear(&scalar);
}

void push_authorize(const struct push_key *site_key, const char *claims, struct buffer *value)
{
    static const char header[] = "{\"typ\":\"JWT\",\"alg\":\"ES256\"}";
    buffer_add_text(value, "vapid t=");
    size_t start = value->length;
    push_add_base64(value, header, strlen(header));
    buffer_add_char(value, '.');
    push_add_base64(value, claims, strlen(claims));

    uint8_t signature[2 * NUMBER_SIZE];
    sign(site_key, value->data + start, signature);
    buffer_add_char(value, '.');
    push_add_base64(value, signature, sizeof signature);
    buffer_add_text(value, ", k=");
    push_add_base64(value, site_key->public_key, sizeof site_key->public_key);
}

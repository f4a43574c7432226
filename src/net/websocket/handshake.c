#include "net/websocket/handshake.h"

#include <nettle/base64.h>
#include <nettle/sha1.h>
#include <nettle/version.h>
#include <string.h>

#include "base/text.h"
#include "net/exchange.h"

#define VERSION_HEADER "Sec-WebSocket-Version"
#define VERSION "13"

enum {
    KEY_BYTES = 16,
    KEY_LENGTH = BASE64_ENCODE_RAW_LENGTH(KEY_BYTES),
};

static bool is_key(const char *key)
{
    if (!key || strlen(key) != KEY_LENGTH)
        return false;
    uint8_t bytes[BASE64_DECODE_LENGTH(KEY_LENGTH)];
    size_t length = sizeof bytes;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    return base64_decode_update(&decoder, &length, bytes, KEY_LENGTH, key) &&
           base64_decode_final(&decoder) && length == KEY_BYTES;
}

enum error handshake_check(const struct http_exchange *exchange)
{
    if (!text_equal(http_request(exchange)->method, "GET") ||
        !http_header_lists(exchange, "Upgrade", "websocket") ||
        !http_header_lists(exchange, "Connection", "upgrade"))
        return FAIL(ERR_BAD_REQUEST,
                    "This address is a WebSocket: it needs a GET with the headers "
                    "\"Upgrade: websocket\" and \"Connection: Upgrade\".");
    if (!http_header_lists(exchange, VERSION_HEADER, VERSION))
        return FAIL(ERR_BAD_REQUEST, VERSION_HEADER " must be " VERSION ".");
    if (!is_key(http_header(exchange, "Sec-WebSocket-Key")))
        return FAIL(ERR_BAD_REQUEST, "Sec-WebSocket-Key must be 16 bytes in base64.");
    return OK;
}

void handshake_explain_refusal(const struct http_exchange *exchange, struct http_reply *refusal)
{
    if (http_header_lists(exchange, "Upgrade", "websocket") &&
        !http_header_lists(exchange, VERSION_HEADER, VERSION))
        http_reply_add_header(refusal, VERSION_HEADER, VERSION);
}

void handshake_answer(struct http_exchange *exchange, struct takeover *takeover)
{
    static const uint8_t suffix[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    struct sha1_ctx hash;
    sha1_init(&hash);
    sha1_update(&hash, KEY_LENGTH, (const uint8_t *)http_header(exchange, "Sec-WebSocket-Key"));
    sha1_update(&hash, sizeof suffix - 1, suffix);
    uint8_t digest[SHA1_DIGEST_SIZE];
#if NETTLE_VERSION_MAJOR >= 4
    sha1_digest(&hash, digest);
#else
    sha1_digest(&hash, sizeof digest, digest);
#endif
    char accept[BASE64_ENCODE_RAW_LENGTH(SHA1_DIGEST_SIZE) + 1] = "";
    base64_encode_raw(accept, sizeof digest, digest);

    struct http_reply reply = {.status = HTTP_SWITCHING_PROTOCOLS};
    http_reply_add_header(&reply, "Upgrade", "websocket");
    http_reply_add_header(&reply, "Sec-WebSocket-Accept", accept);
    exchange_upgrade(exchange, &reply, takeover);
}

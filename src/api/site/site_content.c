#include "api/site/site_content.h"

#include <inttypes.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/text.h"

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16, /* zlib's way to ask for gzip's header */
    GZIP_MEMORY_LEVEL = 8
};

static const struct {
    const char *extension;
    const char *type;
} types[] = {
    {".css", "text/css; charset=utf-8"},
    {".html", "text/html; charset=utf-8"},
    {".ico", "image/x-icon"},
    {".js", "text/javascript; charset=utf-8"},
    {".json", "application/json"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".txt", "text/plain; charset=utf-8"},
    {".webmanifest", "application/manifest+json"},
    {".woff2", "font/woff2"},
};

const char *site_content_type(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (text_equal(extension, types[i].extension))
            return types[i].type;
    }
    return "application/octet-stream";
}

/* With only as much room as the plain bytes take, it finishes only where there is a gain. */
static void add_gzip(struct site_content *content, struct arena *arena)
{
    unsigned char *packed = arena_alloc(arena, content->plain_length);
    z_stream stream = {
        .next_in = content->plain,
        .avail_in = (uInt)content->plain_length,
        .next_out = packed,
        .avail_out = (uInt)content->plain_length,
    };
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                     GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return;
    if (deflate(&stream, Z_FINISH) == Z_STREAM_END) {
        content->gzip = packed;
        content->gzip_length = stream.total_out;
    }
    deflateEnd(&stream);
}

/* It is weak, because it stands for both forms. */
const char *site_content_tag(struct arena *arena, uint64_t hash)
{
    return arena_printf(arena, "W/\"%016" PRIx64 "\"", hash);
}

struct site_content site_content_make(struct arena *arena, const char *name, const void *bytes,
                                      size_t length)
{
    struct site_content content = {
        .type = site_content_type(name),
        .etag = site_content_tag(arena, text_hash(bytes, length)),
        .plain = bytes,
        .plain_length = length,
    };
    add_gzip(&content, arena);
    return content;
}

/* "gzip;q=0" refuses it. */
bool site_content_takes_gzip(const struct http_exchange *exchange)
{
    const char *accepted = http_header(exchange, "Accept-Encoding");
    const char *gzip = accepted ? strcasestr(accepted, "gzip") : NULL;
    if (!gzip)
        return false;
    size_t length = strcspn(gzip, ",");
    return !memchr(gzip, '=', length) || strcspn(gzip, "123456789") < length;
}

static bool is_cached(const struct site_content *content, const struct http_exchange *exchange)
{
    const char *tags = http_header(exchange, "If-None-Match");
    return tags && (text_equal(tags, "*") || strstr(tags, content->etag + strlen("W/")));
}

void site_content_reply(const struct site_content *content, const struct http_exchange *exchange,
                        const char *cache_control, struct http_reply *reply)
{
    /* A 304 is sent without the body, but must give its true length. */
    bool gzip = content->gzip && site_content_takes_gzip(exchange);
    reply->status = is_cached(content, exchange) ? HTTP_NOT_MODIFIED : HTTP_OK;
    reply->body = gzip ? content->gzip : content->plain;
    reply->body_length = gzip ? content->gzip_length : content->plain_length;

    http_reply_add_header(reply, "Content-Type", content->type);
    http_reply_add_header(reply, "Cache-Control", cache_control);
    http_reply_add_header(reply, "ETag", content->etag);
    http_reply_add_header(reply, "Vary",
                          content->is_negotiated ? "Accept-Encoding, Accept-Language, Cookie"
                                                 : "Accept-Encoding");
    if (content->language)
        http_reply_add_header(reply, "Content-Language", content->language);
    if (gzip)
        http_reply_add_header(reply, "Content-Encoding", "gzip");
}

#include "api/site/prepared_page.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/text.h"

enum {
    DEFLATE_MEMORY_LEVEL = 8,
    FLUSH_SIZE = 16, /* more than a flush adds to deflateBound */
    MAX_STORED_LENGTH = 0xFFFF
};

/* The text up to a gap, or up to the end. */
struct piece {
    const char *text;
    size_t length;
    const unsigned char *packed; /* whole deflate blocks, which refer to nothing outside them */
    size_t packed_length;
    uLong checksum;
};

struct prepared_page {
    const char *type;
    uint64_t hash;
    struct site_gaps gaps;
    struct piece pieces[SITE_MAX_GAPS + 1];
};

static enum error pack(struct piece *piece, bool is_last, struct arena *arena)
{
    z_stream stream = {.next_in = (const Bytef *)piece->text, .avail_in = (uInt)piece->length};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, DEFLATE_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return FAIL(ERR_INTERNAL, "There is no memory to compress a page.");
    stream.avail_out = (uInt)deflateBound(&stream, piece->length) + FLUSH_SIZE;
    piece->packed = stream.next_out = arena_alloc(arena, stream.avail_out);
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    piece->packed_length = stream.total_out;
    piece->checksum = crc32_z(0, (const Bytef *)piece->text, piece->length);
    deflateEnd(&stream);
    return OK;
}

/* Moves a buffer's bytes into the arena. */
static const char *keep(struct buffer *buffer, struct arena *arena, size_t *length)
{
    *length = buffer->length;
    const char *kept = memcpy(arena_alloc(arena, *length), buffer_text(buffer), *length);
    buffer_finish(buffer);
    return kept;
}

enum error prepared_page_make(const struct site_template *template, const char *file,
                              struct arena *arena, const struct prepared_page **made)
{
    struct site_filling filling = {0};
    enum error error = site_template_fill(template, file, &filling);
    size_t length;
    const char *text = keep(&filling.text, arena, &length);
    TRY(error);

    struct prepared_page *page = arena_alloc(arena, sizeof *page);
    page->type = site_content_type(file);
    page->hash = text_hash(text, length);
    page->gaps = filling.gaps;
    for (size_t i = 0, start = 0; i <= page->gaps.count; i++) {
        bool is_last = i == page->gaps.count;
        size_t end = is_last ? length : page->gaps.at[i].offset;
        page->pieces[i] = (struct piece){.text = text + start, .length = end - start};
        TRY(pack(&page->pieces[i], is_last, arena));
        start = end;
    }
    *made = page;
    return OK;
}

static void add_little_endian(struct buffer *buffer, uLong number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        buffer_add_char(buffer, (char)(number >> (8 * i)));
}

/* Adds text as it is, in deflate's "stored" blocks (RFC 1951, section 3.2.4). */
static void add_stored(struct buffer *gzip, const char *text)
{
    while (*text) {
        size_t length = strnlen(text, MAX_STORED_LENGTH);
        buffer_add_char(gzip, 0);
        add_little_endian(gzip, length, 2);
        add_little_endian(gzip, ~length, 2);
        buffer_add(gzip, text, length);
        text += length;
    }
}

/* The header and the trailer are those of RFC 1952. */
static void join_packed(const struct prepared_page *page, const char *const *values,
                        struct buffer *gzip)
{
    static const unsigned char header[] = {0x1F, 0x8B, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0xFF};
    buffer_add(gzip, header, sizeof header);

    uLong checksum = 0;
    size_t length = 0;
    for (size_t i = 0; i <= page->gaps.count; i++) {
        const struct piece *piece = &page->pieces[i];
        buffer_add(gzip, piece->packed, piece->packed_length);
        add_stored(gzip, values[i]);
        checksum = crc32_combine(checksum, piece->checksum, (z_off_t)piece->length);
        checksum = crc32_z(checksum, (const Bytef *)values[i], strlen(values[i]));
        length += piece->length + strlen(values[i]);
    }
    add_little_endian(gzip, checksum, 4);
    add_little_endian(gzip, length, 4);
}

static void join_plain(const struct prepared_page *page, const char *const *values,
                       struct buffer *plain)
{
    for (size_t i = 0; i <= page->gaps.count; i++) {
        buffer_add(plain, page->pieces[i].text, page->pieces[i].length);
        buffer_add_text(plain, values[i]);
    }
}

struct site_content prepared_page_content(const struct prepared_page *page,
                                          const struct site_values *values, bool wants_gzip,
                                          struct arena *arena)
{
    const char *texts[SITE_MAX_GAPS + 1]; /* what follows each piece */
    uint64_t hashes[SITE_MAX_GAPS + 1] = {page->hash};
    for (size_t i = 0; i < page->gaps.count; i++) {
        texts[i] = site_template_value(&page->gaps.at[i], values, arena);
        hashes[i + 1] = text_hash(texts[i], strlen(texts[i]));
    }
    texts[page->gaps.count] = "";

    struct site_content content = {
        .type = page->type,
        .etag = site_content_tag(arena, text_hash(hashes, sizeof hashes)),
    };
    struct buffer body = {0};
    if (wants_gzip) {
        join_packed(page, texts, &body);
        content.gzip = keep(&body, arena, &content.gzip_length);
    } else {
        join_plain(page, texts, &body);
        content.plain = keep(&body, arena, &content.plain_length);
    }
    return content;
}

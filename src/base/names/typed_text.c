#include "base/names/typed_text.h"

#include <utf8proc.h>

#include "base/encoding.h"

enum {
    REPLACEMENT = 0xfffd,
    INVISIBLE = -1,
};

static int32_t simplify(int32_t point)
{
    switch (point) {
    case '\n' ... '\r':
    case 0x2028 ... 0x2029:
        return '\n';
    case '\t':
        return ' ';
    case 0x1a: /* DOS's end-of-file mark */
        return INVISIBLE;
    case 0xab:
    case 0xbb:
    case 0x2018 ... 0x201f:
    case 0xff02:
        return '\'';
    case 0x2010 ... 0x2015:
        return '-';
    case 0x3001: /* the ideographic comma */
        return ',';
    default:
        break;
    }

    /* A full-width backslash stays, or it would escape the quote after it. */
    if (point >= 0xff01 && point <= 0xff5e && point != 0xff3c)
        return point - 0xff01 + '!';

    switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_ZS:
        return ' ';
    case UTF8PROC_CATEGORY_CF:
        return INVISIBLE;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CS:
        return REPLACEMENT;
    default:
        return point;
    }
}

static void add_point(struct buffer *plain, int32_t point)
{
    uint8_t encoded[4];
    if (point == 0x2026)
        buffer_add_text(plain, "...");
    else if (point != INVISIBLE)
        buffer_add(plain, encoded, (size_t)utf8proc_encode_char(point, encoded));
}

void typed_text_read(const void *bytes, size_t length, struct buffer *plain)
{
    struct buffer text = {0};
    encoding_to_utf8(bytes, length, "", &text);
    int32_t previous = 0;
    for (size_t at = 0; at < text.length;) {
        int32_t point;
        at += (size_t)utf8proc_iterate((const uint8_t *)text.data + at,
                                       (utf8proc_ssize_t)(text.length - at), &point);
        if (previous != '\r' || point != '\n')
            add_point(plain, simplify(point));
        previous = point;
    }
    buffer_finish(&text);
}

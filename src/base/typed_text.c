#include "base/typed_text.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

enum {
    REPLACEMENT = 0xfffd,
    INVISIBLE = -1,
};

enum encoding {
    UTF_8,
    UTF_16_LITTLE,
    UTF_16_BIG,
    WINDOWS_1252,
};

/* With no byte order mark, UTF-16 is recognized by the zero byte in each ASCII character. */
static enum encoding detect(const uint8_t *bytes, size_t length)
{
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes[i] == 0;

    if (length >= 2 && length % 2 == 0) {
        if (memcmp(bytes, "\xff\xfe", 2) == 0 || zeros[1] > length / 4)
            return UTF_16_LITTLE;
        if (memcmp(bytes, "\xfe\xff", 2) == 0 || zeros[0] > length / 4)
            return UTF_16_BIG;
    }
    return text_is_utf8((const char *)bytes, length) ? UTF_8 : WINDOWS_1252;
}

/* Where it differs from Latin-1, only its punctuation can matter to a parser. */
static int32_t from_windows_1252(uint8_t byte)
{
    switch (byte) {
    case 0x82:
    case 0x84:
    case 0x91 ... 0x94:
        return 0x2019;
    case 0x85:
        return 0x2026;
    case 0x96 ... 0x97:
        return 0x2013;
    default:
        return byte;
    }
}

/* Reads one code point, and returns the bytes that it took. Half a surrogate pair counts as one. */
static size_t decode(enum encoding encoding, const uint8_t *bytes, size_t length, int32_t *point)
{
    switch (encoding) {
    case UTF_8:
        return (size_t)utf8proc_iterate(bytes, (utf8proc_ssize_t)length, point);
    case UTF_16_LITTLE:
        *point = bytes[0] | bytes[1] << 8;
        return 2;
    case UTF_16_BIG:
        *point = bytes[0] << 8 | bytes[1];
        return 2;
    default:
        *point = from_windows_1252(bytes[0]);
        return 1;
    }
}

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
    const uint8_t *source = bytes;
    enum encoding encoding = detect(source, length);
    int32_t previous = 0;
    for (size_t at = 0; at < length;) {
        int32_t point;
        at += decode(encoding, source + at, length - at, &point);
        if (previous != '\r' || point != '\n')
            add_point(plain, simplify(point));
        previous = point;
    }
}

#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REPLACEMENT "\xef\xbf\xbd"

/* With no byte order mark, UTF-16 is recognized by the zero byte in each ASCII character. */
static const char *detect_utf16(const uint8_t *bytes, size_t length)
{
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (length < 2 || length % 2 != 0)
        return NULL;
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || zeros[1] > length / 4)
        return "UTF-16LE";
    return memcmp(bytes, "\xfe\xff", 2) == 0 || zeros[0] > length / 4 ? "UTF-16BE" : NULL;
}

/* The name comes from the file, so only these reach iconv. Each maps to its usual superset. */
static const char *find_named(const char *charset)
{
    static const char *const names[][2] = {
        {"gb2312", "GB18030"},      {"gbk", "GB18030"},       {"gb18030", "GB18030"},
        {"big5", "BIG5"},           {"shift_jis", "CP932"},   {"sjis", "CP932"},
        {"euc-jp", "EUC-JP"},       {"euc-kr", "CP949"},      {"koi8-r", "KOI8-R"},
        {"windows-1250", "CP1250"}, {"cp1251", "CP1251"},     {"windows-1251", "CP1251"},
        {"iso-8859-1", "CP1252"},   {"iso-8859-2", "LATIN2"}, {"windows-1252", "CP1252"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(charset, names[i][0]) == 0)
            return names[i][1];
    return NULL;
}

/* In Chinese text, bytes above ASCII come in pairs. An accented Latin letter mostly stands alone.
 */
static bool looks_like_gbk(const uint8_t *bytes, size_t length)
{
    size_t pairs = 0;
    size_t singles = 0;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] < 0x80)
            continue;
        bool is_pair = i + 1 < length && bytes[i] >= 0xa1 && bytes[i + 1] >= 0xa1;
        pairs += is_pair;
        singles += !is_pair;
        i += is_pair;
    }
    return pairs > 4 * singles;
}

static void add_without_nuls(struct buffer *text, const char *bytes, size_t length)
{
    for (const char *nul; (nul = memchr(bytes, '\0', length)); bytes = nul + 1) {
        buffer_add(text, bytes, (size_t)(nul - bytes));
        buffer_add_text(text, REPLACEMENT);
        length -= (size_t)(nul + 1 - bytes);
    }
    buffer_add(text, bytes, length);
}

/* Whatever cannot be converted becomes U+FFFD. ASCII survives even if iconv lacks the encoding. */
static void convert(const char *encoding, char *bytes, size_t length, struct buffer *text)
{
    size_t unit = text_starts_with(encoding, "UTF-16") ? 2 : 1;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        converter = iconv_open("UTF-8", "ASCII");
    while (length > 0) {
        char converted[1024];
        char *end = converted;
        size_t room = sizeof converted;
        bool stuck = iconv(converter, &bytes, &length, &end, &room) == (size_t)-1 && errno != E2BIG;
        add_without_nuls(text, converted, (size_t)(end - converted));
        if (stuck) {
            buffer_add_text(text, REPLACEMENT);
            bytes += MIN(unit, length);
            length -= MIN(unit, length);
        }
    }
    iconv_close(converter);
}

void encoding_to_utf8(const void *bytes, size_t length, const char *charset, struct buffer *text)
{
    const char *encoding = detect_utf16(bytes, length);
    if (!encoding && !text_is_utf8(bytes, length)) {
        encoding = find_named(charset);
        if (!encoding)
            encoding = looks_like_gbk(bytes, length) ? "GB18030" : "CP1252";
    }

    struct buffer converted = {0};
    if (encoding)
        convert(encoding, (char *)bytes, length, &converted);
    else if (length > 0)
        add_without_nuls(&converted, bytes, length);
    const char *start = buffer_text(&converted);
    buffer_add_text(text, start + (text_starts_with(start, BYTE_ORDER_MARK) ? 3 : 0));
    buffer_finish(&converted);
}

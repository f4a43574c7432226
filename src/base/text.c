#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    memcpy(to, from, length);
    to[length] = '\0';
    return from[length] == '\0';
}

const char *text_of_integer(char text[static TEXT_INTEGER_SIZE], int64_t value)
{
    char digits[TEXT_INTEGER_SIZE];
    int count = 0;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);

    char *end = text;
    if (value < 0)
        *end++ = '-';
    while (count > 0)
        *end++ = digits[--count];
    *end = '\0';
    return text;
}

bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *number)
{
    if (!isdigit((unsigned char)text[text[0] == '-']))
        return false;

    char *end;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (errno != 0 || *end != '\0' || value < min || value > max)
        return false;
    *number = value;
    return true;
}

/* Returns the bytes that the first code point takes, or a negative number if it is not UTF-8. */
static ptrdiff_t decode(const char *bytes, ptrdiff_t length, int32_t *code_point)
{
    return utf8proc_iterate((const utf8proc_uint8_t *)bytes, length, code_point);
}

bool text_is_utf8(const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        int32_t code_point;
        ptrdiff_t size = decode(bytes, end - bytes, &code_point);
        if (size < 0)
            return false;
        bytes += size;
    }
    return true;
}

bool text_is_control(int32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) ||
           code_point == 0x061c || code_point == 0x200e || code_point == 0x200f ||
           (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x206f);
}

void text_make_printable(char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        int32_t code_point;
        ptrdiff_t size = decode(text, end - text, &code_point);
        if (size < 0 || text_is_control(code_point)) {
            size = MAX(size, 1);
            memset(text, '?', (size_t)size);
        }
        text += size;
    }
}

/* Whether a code point widens the character that it joins, as many Indic vowel signs do. */
static bool stands_beside(int32_t code_point)
{
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    if (property->boundclass == UTF8PROC_BOUNDCLASS_V ||
        property->boundclass == UTF8PROC_BOUNDCLASS_T)
        return false; /* the parts of a Korean syllable share one square */
    return property->category == UTF8PROC_CATEGORY_MC ||
           property->category == UTF8PROC_CATEGORY_LM || property->category == UTF8PROC_CATEGORY_LO;
}

/* The width of a grapheme cluster after adding a code point to it. An emoji has two columns. */
static int widen(int width, int32_t code_point)
{
    if (stands_beside(code_point))
        return width + MAX(1, utf8proc_charwidth(code_point));
    bool asks_for_emoji = code_point == 0xfe0f;
    bool part_of_flag = code_point >= 0x1f1e6 && code_point <= 0x1f1ff;
    return MAX(width, asks_for_emoji || part_of_flag ? 2 : utf8proc_charwidth(code_point));
}

int text_width(const char *text)
{
    int width = 0;
    int cluster_width = 0;
    int32_t previous = 0;
    int32_t break_state = 0;
    for (const char *end = text + strlen(text); text < end;) {
        int32_t code_point;
        ptrdiff_t size = decode(text, end - text, &code_point);
        if (size < 0)
            break;
        if (utf8proc_grapheme_break_stateful(previous, code_point, &break_state)) {
            width += cluster_width;
            cluster_width = 0;
        }
        cluster_width = widen(cluster_width, code_point);
        previous = code_point;
        text += size;
    }
    return width + cluster_width;
}

bool text_has_right_to_left(const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        int32_t code_point;
        ptrdiff_t size = decode(text, end - text, &code_point);
        if (size < 0)
            break;
        int direction = utf8proc_get_property(code_point)->bidi_class;
        if (direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL ||
            direction == UTF8PROC_BIDI_CLASS_AN)
            return true;
        text += size;
    }
    return false;
}

uint64_t text_hash(const void *bytes, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

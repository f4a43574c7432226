/* The part of db.h that turns values into PostgreSQL's text and back. */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "store/db/db.h"

const char *db_format_int(char text[static DB_NUMBER_SIZE], int64_t value)
{
    return text_of_integer(text, value);
}

const char *db_format_real(char text[static DB_NUMBER_SIZE], double value)
{
    snprintf(text, DB_NUMBER_SIZE, "%.17g", value);
    return text;
}

const char *db_format_hash(char text[static DB_HASH_SIZE], const struct token_hash *hash)
{
    static const char digits[] = "0123456789abcdef";
    char *end = text;
    *end++ = '\\';
    *end++ = 'x';
    for (size_t i = 0; i < sizeof hash->bytes; i++) {
        *end++ = digits[hash->bytes[i] >> 4];
        *end++ = digits[hash->bytes[i] & 15];
    }
    *end = '\0';
    return text;
}

/* Without strtoll, since a batch reads thousands of numbers. */
int64_t db_parse_int(const char *text)
{
    bool negative = text[0] == '-';
    uint64_t value = 0;
    for (text += negative; *text >= '0' && *text <= '9'; text++)
        value = 10 * value + (uint64_t)(*text - '0');
    return (int64_t)(negative ? -value : value);
}

int64_t db_read_int(struct db *db)
{
    return db_parse_int(db_read_text(db));
}

double db_read_real(struct db *db)
{
    return strtod(db_read_text(db), NULL);
}

bool db_read_bool(struct db *db)
{
    return db_read_text(db)[0] == 't';
}

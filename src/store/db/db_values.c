/* The part of db.h that turns values into PostgreSQL's text and back. */
#include <stdio.h>
#include <stdlib.h>

#include "store/db/db.h"

/* Without printf, since a batch formats thousands of numbers. */
const char *db_format_int(char text[static DB_NUMBER_SIZE], int64_t value)
{
    char digits[DB_NUMBER_SIZE];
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

int64_t db_read_int(struct db *db)
{
    return strtoll(db_read_text(db), NULL, 10);
}

double db_read_real(struct db *db)
{
    return strtod(db_read_text(db), NULL);
}

bool db_read_bool(struct db *db)
{
    return db_read_text(db)[0] == 't';
}

#include "store/db/columns.h"

#include <assert.h>
#include <string.h>

/* Returns the array that the next value goes in, ready for it. */
static struct buffer *next_array(struct columns *columns)
{
    struct buffer *array = &columns->arrays[columns->added++ % columns->count];
    buffer_add_char(array, array->length == 0 ? '{' : ',');
    return array;
}

void columns_add(struct columns *columns, const char *text)
{
    struct buffer *array = next_array(columns);
    if (!text) {
        buffer_add_text(array, "NULL");
        return;
    }

    buffer_add_char(array, '"');
    while (*text) {
        size_t plain = strcspn(text, "\"\\");
        buffer_add(array, text, plain);
        text += plain;
        if (*text) {
            buffer_add_char(array, '\\');
            buffer_add_char(array, *text++);
        }
    }
    buffer_add_char(array, '"');
}

void columns_add_int(struct columns *columns, int64_t value)
{
    buffer_add_text(next_array(columns), DB_INT(value));
}

struct columns columns_of_texts(const char *const *texts, size_t count)
{
    struct columns columns = {.count = 1};
    for (size_t i = 0; i < count; i++)
        columns_add(&columns, texts[i]);
    return columns;
}

void columns_add_optional(struct columns *columns, const char *text)
{
    columns_add(columns, text[0] ? text : NULL);
}

void columns_add_optional_int(struct columns *columns, int64_t value)
{
    buffer_add_text(next_array(columns), value != 0 ? DB_INT(value) : "NULL");
}

void columns_finish(struct columns *columns)
{
    for (int i = 0; i < columns->count; i++)
        buffer_finish(&columns->arrays[i]);
    columns->added = 0;
}

static enum error send_arrays(struct columns *columns, struct db *db, const char *sql,
                              enum error (*send)(struct db *, const char *, struct db_params))
{
    assert(columns->added % columns->count == 0);

    const char *values[MAX_COLUMNS];
    for (int i = 0; i < columns->count; i++) {
        buffer_add_text(&columns->arrays[i], columns->added > 0 ? "}" : "{}");
        values[i] = buffer_text(&columns->arrays[i]);
    }
    enum error error = send(db, sql, (struct db_params){columns->count, values});
    columns_finish(columns);
    return error;
}

enum error columns_run(struct columns *columns, struct db *db, const char *sql)
{
    return send_arrays(columns, db, sql, db_run);
}

enum error columns_defer(struct columns *columns, struct db *db, const char *sql)
{
    return send_arrays(columns, db, sql, db_defer);
}

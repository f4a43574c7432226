/*
 * Many rows as one array for each column, which a statement turns back into rows with
 * unnest($1::text[], $2::bigint[], …), or at less cost with SELECT unnest($1::text[]), unnest(…).
 * Add values row by row. Start with `{.count = COLUMNS}`.
 */
#pragma once

#include "base/buffer.h"
#include "store/db/db.h"

enum {
    MAX_COLUMNS = 64
};

struct columns {
    int count;
    int added;
    struct buffer arrays[MAX_COLUMNS];
};

/* `text` may be NULL. */
void columns_add(struct columns *columns, const char *text);
void columns_add_int(struct columns *columns, int64_t value);

/* One column of texts, for `= ANY ($1)`. */
struct columns columns_of_texts(const char *const *texts, size_t count);

/* These store an empty text, or 0, as NULL: the reverse of db_read_text and db_read_int. */
void columns_add_optional(struct columns *columns, const char *text);
void columns_add_optional_int(struct columns *columns, int64_t value);

/* Releases columns that will not be sent. */
void columns_finish(struct columns *columns);

/* As db_run and db_defer, with the arrays as the parameters. Both release the columns. */
enum error columns_run(struct columns *columns, struct db *db, const char *sql);
enum error columns_defer(struct columns *columns, struct db *db, const char *sql);

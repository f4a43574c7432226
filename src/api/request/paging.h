/* The ?limit= and ?cursor= of a list. A cursor is a few fields separated by dots. */
#pragma once

#include "api/request/request.h"

enum {
    CURSOR_FIELDS = 3
};

struct paging {
    int limit;
    const char *fields[CURSOR_FIELDS]; /* all NULL on the first page */
};

/* A cursor's first field must be `list`, so that one from another list is refused. */
enum error paging_read(struct request *request, const char *list, struct paging *paging);

/* The failure for a cursor whose fields make no sense. */
enum error paging_bad_cursor(void);

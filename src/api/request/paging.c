#include "api/request/paging.h"

#include <string.h>

#include "base/text.h"

enum {
    DEFAULT_LIMIT = 50,
    MAX_LIMIT = 200
};

enum error paging_bad_cursor(void)
{
    return FAIL(ERR_BAD_REQUEST, "\"cursor\" must be the \"next\" of a page of this same list.");
}

enum error paging_read(struct request *request, const char *list, struct paging *paging)
{
    *paging = (struct paging){.limit = DEFAULT_LIMIT};
    TRY(request_query_int(request, "limit", 1, MAX_LIMIT, &paging->limit));
    const char *cursor = http_query(request->exchange, "cursor");
    if (!cursor || !cursor[0])
        return OK;

    char *rest = arena_printf(&request->arena, "%s", cursor);
    for (int i = 0; i < CURSOR_FIELDS; i++) {
        paging->fields[i] = strsep(&rest, ".");
        if (!paging->fields[i])
            return paging_bad_cursor();
    }
    return !rest && text_equal(paging->fields[0], list) ? OK : paging_bad_cursor();
}

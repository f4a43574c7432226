#include "cli/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_FILE_SIZE = 1024 * 1024
};

enum error text_file_read(const char *path, struct arena *arena, const char **text)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return FAIL(ERR_USAGE, "Cannot open %s: %s.", path, strerror(errno));

    char *bytes = arena_alloc(arena, MAX_FILE_SIZE + 2);
    size_t length = fread(bytes, 1, MAX_FILE_SIZE + 1, file);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause != 0)
        return FAIL(ERR_USAGE, "Cannot read %s: %s.", path, strerror(cause));
    if (length > MAX_FILE_SIZE)
        return FAIL(ERR_USAGE, "%s is over a megabyte.", path);
    if (strlen(bytes) != length || !text_is_utf8(bytes, length))
        return FAIL(ERR_USAGE, "%s is not UTF-8 text; save it again in that encoding.", path);
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    *text = bytes + (text_starts_with(bytes, byte_order_mark) ? strlen(byte_order_mark) : 0);
    return OK;
}

#include "base/embed/embedded.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *file)
{
    return strcmp(name, ((const struct embedded_file *)file)->name);
}

const struct embedded_file *embedded_find(const struct embedded_folder *folder, const char *name)
{
    return bsearch(name, folder->files, folder->count, sizeof *folder->files, compare_name);
}

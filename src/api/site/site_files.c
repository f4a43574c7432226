#include "api/site/site_files.h"

#include <dirent.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum error site_files_not_found(const char *name)
{
    return FAIL(ERR_NOT_FOUND, "The site has no file %s.", name);
}

static enum error read_live_file(const char *folder, const char *name, struct arena *arena,
                                 struct embedded_file *file)
{
    /* No part of the name may lead out of the folder, or to a hidden file. */
    bool allowed = name[0] != '.' && !strstr(name, "/.");
    FILE *stream = allowed ? fopen(arena_printf(arena, "%s/%s", folder, name), "re") : NULL;
    if (!stream)
        return site_files_not_found(name);

    struct stat facts;
    bool is_file = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    size_t size = is_file ? (size_t)facts.st_size : 0;
    unsigned char *bytes = arena_alloc(arena, size + 1);
    *file = (struct embedded_file){name, bytes, fread(bytes, 1, size, stream)};
    fclose(stream);
    return is_file ? OK : site_files_not_found(name);
}

enum error site_files_read(struct site_files files, const char *name, struct arena *arena,
                           struct embedded_file *file)
{
    if (files.live_folder)
        return read_live_file(files.live_folder, name, arena, file);
    const struct embedded_file *found = embedded_find(files.embedded, name);
    if (!found)
        return site_files_not_found(name);
    *file = *found;
    return OK;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

enum error site_files_catalogues(struct site_files files, struct arena *arena,
                                 struct embedded_folder *folder)
{
    if (!files.live_folder) {
        *folder = *files.embedded;
        return OK;
    }
    const char *path = arena_printf(arena, "%s/locales", files.live_folder);
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, compare_names);
    if (count < 0)
        return FAIL(ERR_INTERNAL, "The folder %s cannot be read.", path);

    struct embedded_file *found = arena_alloc(arena, (size_t)count * sizeof *found);
    *folder = (struct embedded_folder){.files = found};
    for (int i = 0; i < count; i++) {
        const char *name = arena_printf(arena, "locales/%s", entries[i]->d_name);
        if (read_live_file(files.live_folder, name, arena, &found[folder->count]) == OK)
            folder->count++;
        free(entries[i]);
    }
    free((void *)entries);
    return OK;
}

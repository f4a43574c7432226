#include "train/run_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"

static enum error cannot(const char *verb, const char *path)
{
    return FAIL(ERR_INTERNAL, "Could not %s %s: %s.", verb, path, strerror(errno));
}

enum error run_files_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ? OK : cannot("make", path);
}

enum error run_files_find(const char *path, struct run_file *file)
{
    *file = (struct run_file){0};
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT ? OK : cannot("read", path);
    *file = (struct run_file){.exists = true, .size = (size_t)status.st_size};
    return OK;
}

enum error run_files_read(const char *path, void *bytes, size_t size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot("read", path);
    bool whole = fread(bytes, 1, size, file) == size;
    fclose(file);
    return whole ? OK : FAIL(ERR_INTERNAL, "%s is cut short; train in a new folder.", path);
}

enum error run_files_append(const char *path, size_t offset, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "ab");
    if (!file)
        return cannot("write", path);
    bool whole = ftruncate(fileno(file), (off_t)offset) == 0 &&
                 fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                 fsync(fileno(file)) == 0;
    enum error error = whole ? OK : cannot("write", path);
    fclose(file);
    return error;
}

enum error run_files_replace(const char *path, const void *bytes, size_t size)
{
    struct arena arena = {0};
    const char *scratch = arena_printf(&arena, "%s.unfinished", path);
    enum error error = run_files_append(scratch, 0, bytes, size);
    if (error == OK && rename(scratch, path) != 0)
        error = cannot("write", path);
    arena_finish(&arena);
    return error;
}

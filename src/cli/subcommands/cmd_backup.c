/* noughts backup FILE */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/subcommand_list.h"

static enum error cannot_write(const char *path)
{
    return FAIL(ERR_INTERNAL, "The backup cannot be written (%s); name another file than %s.",
                strerror(errno), path);
}

static enum error write_backup(const struct database_options *options, int fd)
{
    if (isatty(fd))
        return FAIL(ERR_USAGE, "A backup is not text; send it to a file or a pipe.");

    struct database *database;
    TRY(database_open(options, DATABASE_INSPECT, &database));
    struct dump_database source = database_for_dump(database);
    enum error error = dump_write(&source, fd);
    database_close(database);
    return error;
}

/* An older backup of that name stays until the new one is whole and on the disk. */
static enum error replace_file(const struct database_options *options, const char *path)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.partial-XXXXXX", path);
    int fd = mkostemp(draft.data, O_CLOEXEC);

    enum error error = fd < 0 ? cannot_write(path) : write_backup(options, fd);
    if (error == OK && (fsync(fd) != 0 || rename(draft.data, path) != 0))
        error = cannot_write(path);

    if (fd >= 0 && error != OK)
        unlink(draft.data);
    if (fd >= 0)
        close(fd);
    buffer_finish(&draft);
    return error;
}

/* For a device, a pipe or a link, which a rename would destroy. */
static enum error write_through(const struct database_options *options, const char *path)
{
    char target[PATH_MAX];
    struct stat status;
    if (realpath(path, target) && stat(target, &status) == 0 && S_ISREG(status.st_mode))
        return replace_file(options, target);

    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return cannot_write(path);
    enum error error = write_backup(options, fd);
    close(fd);
    return error;
}

static enum error run(const void *options, struct arguments arguments)
{
    const char *path = arguments.words[0];
    if (text_equal(path, "-"))
        return write_backup(options, STDOUT_FILENO);

    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_through(options, path);
    return replace_file(options, path);
}

static const struct flag flags[] = {DATABASE_FLAGS(0)};

const struct subcommand cmd_backup = {
    .name = "backup",
    .summary = "Save the whole database in a file",
    .usage = "FILE",
    .details = "The server may go on running. A FILE of - is the standard output.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct database_options),
    .run = run,
};

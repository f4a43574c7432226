/* noughts restore FILE */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/database.h"
#include "cli/subcommand_list.h"

static bool copy(FILE *from, FILE *to)
{
    char bytes[BUFSIZ];
    size_t length;
    while ((length = fread(bytes, 1, sizeof bytes, from)) > 0)
        if (fwrite(bytes, 1, length, to) != length)
            return false;
    return !ferror(from) && fflush(to) == 0 && lseek(fileno(to), 0, SEEK_SET) == 0;
}

/* A backup is read twice, so one that comes by a pipe is copied first. NULL leaves errno set. */
static FILE *open_backup(const char *path)
{
    FILE *file = text_equal(path, "-") ? stdin : fopen(path, "rbe");
    if (!file || (file != stdin && lseek(fileno(file), 0, SEEK_SET) == 0))
        return file;

    FILE *duplicate = tmpfile();
    if (duplicate && !copy(file, duplicate)) {
        fclose(duplicate);
        duplicate = NULL;
    }
    if (file != stdin)
        fclose(file);
    return duplicate;
}

static enum error restore(const struct database_options *options, FILE *backup)
{
    struct database *database;
    TRY(database_open(options, DATABASE_VISIT, &database));
    struct dump_database target = database_for_dump(database);
    enum error error = dump_restore(&target, fileno(backup));
    database_close(database);
    return error;
}

static enum error run(const void *options, struct arguments arguments)
{
    const char *path = arguments.words[0];
    FILE *backup = open_backup(path);
    if (!backup)
        return FAIL(ERR_INTERNAL, "The backup cannot be read (%s); check the path %s.",
                    strerror(errno), path);
    enum error error = restore(options, backup);
    fclose(backup);

    if (error == OK)
        puts("The backup is restored.");
    return error;
}

static const struct flag flags[] = {DATABASE_FLAGS(0)};

const struct subcommand cmd_restore = {
    .name = "restore",
    .summary = "Load a backup into a database that holds no games",
    .usage = "FILE",
    .details = "Stop the database's servers first. A FILE of - is the standard input.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct database_options),
    .run = run,
};

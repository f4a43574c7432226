#include "postgres/dump.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"
#include "postgres/child.h"
#include "postgres/postgres_programs.h"
#include "store/db/maintenance.h"
#include "store/db/migrate.h"

/* pg_dump or pg_restore, set up for one database. */
struct tool {
    struct postgres_program program;
    struct buffer database_flag;
    int url_fd;
};

static void add_setting(struct buffer *settings, const char *keyword, const char *value)
{
    buffer_printf(settings, "%s='", keyword);
    for (const char *at = value; *at; at++) {
        if (*at == '\'' || *at == '\\')
            buffer_add_char(settings, '\\');
        buffer_add_char(settings, *at);
    }
    buffer_add_text(settings, "' ");
}

/* Every user can read a command line, so the password goes by the environment. */
static void pass_url(struct tool *tool, const char *url)
{
    buffer_add_text(&tool->database_flag, "--dbname=");
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    for (const PQconninfoOption *option = options; option && option->keyword; option++) {
        if (option->val && text_equal(option->keyword, "password"))
            setenv("PGPASSWORD", option->val, true);
        else if (option->val)
            add_setting(&tool->database_flag, option->keyword, option->val);
    }
    PQconninfoFree(options);
}

static enum error tool_init(struct tool *tool, const char *name,
                            const struct dump_database *database)
{
    PGconn *connection;
    TRY(maintenance_connect(database->url, &connection));
    int major = PQserverVersion(connection) / 10000;
    PQfinish(connection);

    *tool = (struct tool){.url_fd = database->url_fd};
    if (!postgres_programs_find(database->programs_dir, name, major, &tool->program) ||
        tool->program.major < major)
        return FAIL(ERR_INTERNAL,
                    "The database needs %s of PostgreSQL %d, which was not found; install it (apt "
                    "install postgresql-client-%d), or name its folder with --postgres-bin.",
                    name, major, major);
    pass_url(tool, database->url);
    return OK;
}

static void tool_finish(struct tool *tool)
{
    buffer_finish(&tool->database_flag);
}

/* On a failure, this thread's sentence is the program's complaint, for the caller to build on. */
static bool tool_run(const struct tool *tool, struct child_plan plan)
{
    plan.kept_fd = tool->url_fd;
    struct buffer said = {0};
    bool succeeded = child_run(&plan, &said);
    if (!succeeded) {
        char complaint[200];
        child_complaint(buffer_text(&said), complaint, sizeof complaint);
        error_explain("%s", complaint);
    }
    buffer_finish(&said);
    return succeeded;
}

enum error dump_write(const struct dump_database *database, int output_fd)
{
    int version;
    TRY(migrate_version(database->url, &version));
    if (version == 0)
        return FAIL(ERR_INTERNAL,
                    "Noughts has never used this database; check --database or --data-dir.");

    struct tool tool;
    TRY(tool_init(&tool, "pg_dump", database));
    const char *words[] = {
        tool.program.path, "--format=custom",       "--no-privileges",
        "--no-password",   tool.database_flag.data, NULL,
    };
    bool succeeded = tool_run(&tool, (struct child_plan){.words = words, .output_fd = output_fd});
    tool_finish(&tool);
    if (!succeeded)
        return FAIL(ERR_INTERNAL, "The backup failed (%s); mend that and try again.",
                    error_detail());
    return OK;
}

/* The rows of a COPY are the only lines of a restore script that start with a digit. */
static int highest_row_number(const char *script)
{
    long highest = 0;
    for (const char *end = strchr(script, '\n'); end; end = strchr(end + 1, '\n'))
        if (end[1] >= '0' && end[1] <= '9')
            highest = MAX(highest, strtol(end + 1, NULL, 10));
    return (int)highest;
}

static enum error read_backup_version(const struct tool *tool, int input_fd, int *version)
{
    const char *words[] = {
        tool->program.path, "--data-only", "--table=schema_versions", "--file=-", NULL,
    };
    struct buffer said = {0};
    bool readable = child_run(&(struct child_plan){.words = words, .input_fd = input_fd}, &said);
    *version = readable ? highest_row_number(buffer_text(&said)) : 0;
    char complaint[200] = "it has none of the tables";
    if (!readable)
        child_complaint(buffer_text(&said), complaint, sizeof complaint);
    buffer_finish(&said);

    if (*version == 0 || lseek(input_fd, 0, SEEK_SET) != 0)
        return FAIL(ERR_INTERNAL,
                    "The file cannot be read as a backup (%s); give one that noughts backup made.",
                    complaint);
    return OK;
}

static enum error run_once(const char *url, const char *sql, int *number)
{
    PGconn *connection;
    TRY(maintenance_connect(url, &connection));
    enum error error = maintenance_number(connection, sql, number);
    PQfinish(connection);
    return error;
}

static enum error check_target(const char *url, int backup_version)
{
    if (backup_version > migrate_latest_version())
        return FAIL(ERR_INTERNAL, "The backup is newer than this program; upgrade Noughts.");

    int version;
    int holds_games;
    TRY(migrate_version(url, &version));
    TRY(run_once(url, "SELECT count(to_regclass('games'))", &holds_games));
    if (holds_games)
        TRY(run_once(url, "SELECT EXISTS (SELECT FROM games)::integer", &holds_games));

    if (holds_games)
        return FAIL(ERR_INTERNAL,
                    "This database already holds games; restore into a new one, "
                    "with another --data-dir or --database.");
    /* A restore drops only what the backup has, which would leave later tables behind. */
    if (version > backup_version)
        return FAIL(ERR_INTERNAL,
                    "This database has a newer schema than the backup; restore into "
                    "a new one, before any server is started on it.");
    return OK;
}

static enum error restore(const struct tool *tool, const char *url, int input_fd)
{
    int backup_version;
    TRY(read_backup_version(tool, input_fd, &backup_version));
    TRY(check_target(url, backup_version));

    const char *words[] = {
        tool->program.path,
        "--single-transaction",
        "--clean",
        "--if-exists",
        "--no-owner",
        "--no-privileges",
        "--no-comments",
        "--no-password",
        tool->database_flag.data,
        NULL,
    };
    if (!tool_run(tool, (struct child_plan){.words = words, .input_fd = input_fd}))
        return FAIL(ERR_INTERNAL,
                    "The restore failed, and changed nothing (%s); check that the file is whole "
                    "and that the URL's user owns the database.",
                    error_detail());
    TRY(migrate_apply(url));

    /* A backup has no statistics, without which the first queries are planned badly. */
    int unused;
    return run_once(url, "ANALYZE", &unused);
}

enum error dump_restore(const struct dump_database *database, int input_fd)
{
    struct tool tool;
    TRY(tool_init(&tool, "pg_restore", database));
    enum error error = restore(&tool, database->url, input_fd);
    tool_finish(&tool);
    return error;
}

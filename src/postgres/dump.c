#include "postgres/dump.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/log.h"
#include "base/text.h"
#include "postgres/child.h"
#include "postgres/dump_header.h"
#include "postgres/postgres_programs.h"
#include "store/db/maintenance.h"
#include "store/db/migrate.h"
#include "store/db/sql_script.h"

enum {
    COMPLAINT_SIZE = 200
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

/* Every user can read a command line, so the password is passed in the environment. */
static void write_database_flag(struct buffer *flag, const char *url)
{
    buffer_add_text(flag, "--dbname=");
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    for (const PQconninfoOption *option = options; option && option->keyword; option++) {
        if (option->val && text_equal(option->keyword, "password"))
            setenv("PGPASSWORD", option->val, true);
        else if (option->val)
            add_setting(flag, option->keyword, option->val);
    }
    PQconninfoFree(options);
}

static enum error read_server_major(const char *url, int *major)
{
    PGconn *connection;
    TRY(maintenance_connect(url, &connection));
    *major = PQserverVersion(connection) / 10000;
    PQfinish(connection);
    return OK;
}

static enum error run_pg_dump(const struct postgres_program *pg_dump,
                              const struct dump_database *database, int output_fd)
{
    struct buffer flag = {0};
    write_database_flag(&flag, database->url);
    const char *words[] = {
        pg_dump->path, "--format=custom", "--no-privileges", "--no-password", flag.data, NULL,
    };
    struct child_plan plan = {.words = words, .output_fd = output_fd, .kept_fd = database->url_fd};
    struct buffer said = {0};
    bool succeeded = child_run(&plan, &said);
    char complaint[COMPLAINT_SIZE];
    child_complaint(buffer_text(&said), complaint, sizeof complaint);
    buffer_finish(&said);
    buffer_finish(&flag);
    if (!succeeded)
        return FAIL(ERR_INTERNAL, "The backup failed (%s); mend that and try again.", complaint);
    return OK;
}

enum error dump_write(const struct dump_database *database, int output_fd)
{
    int version;
    TRY(migrate_version(database->url, &version));
    if (version == 0)
        return FAIL(ERR_INTERNAL,
                    "Noughts has never used this database; check --database or --data-dir.");

    int major;
    TRY(read_server_major(database->url, &major));
    struct postgres_program pg_dump;
    if (!postgres_programs_find(database->programs_dir, "pg_dump", major, &pg_dump) ||
        pg_dump.major < major)
        return FAIL(ERR_INTERNAL,
                    "The database needs pg_dump of PostgreSQL %d, which was not found; install it "
                    "(apt install postgresql-client-%d), or name its folder with --postgres-bin.",
                    major, major);
    TRY(run_pg_dump(&pg_dump, database, output_fd));
    if (pg_dump.major > major)
        log_warning(
            "The database runs PostgreSQL %d, but the backup was made by pg_dump %d. "
            "Restoring it takes pg_restore %d or later.",
            major, pg_dump.major, pg_dump.major);
    return OK;
}

/* A pg_restore reads only what its own version of pg_dump wrote, or an older one. */
static enum error find_pg_restore(const char *programs_dir, int backup_major, int server_major,
                                  struct postgres_program *pg_restore)
{
    int wanted = backup_major ? backup_major : server_major;
    if (!postgres_programs_find(programs_dir, "pg_restore", wanted, pg_restore))
        return FAIL(ERR_INTERNAL,
                    "The backup needs pg_restore of PostgreSQL %d, which was not found; install it "
                    "(apt install postgresql-client-%d), or name its folder with --postgres-bin.",
                    wanted, wanted);
    if (pg_restore->major < backup_major)
        return FAIL(ERR_INTERNAL,
                    "The backup was made by PostgreSQL %d, and the newest pg_restore found is of "
                    "PostgreSQL %d; install a newer one (apt install postgresql-client-%d), or "
                    "name its folder with --postgres-bin. The database itself can stay on %d.",
                    backup_major, pg_restore->major, backup_major, server_major);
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

static enum error read_backup_version(const struct postgres_program *pg_restore, int input_fd,
                                      int *version)
{
    const char *words[] = {
        pg_restore->path, "--data-only", "--table=schema_versions", "--file=-", NULL,
    };
    struct buffer said = {0};
    bool readable = child_run(&(struct child_plan){.words = words, .input_fd = input_fd}, &said);
    *version = readable ? highest_row_number(buffer_text(&said)) : 0;
    char complaint[COMPLAINT_SIZE] = "it has none of the tables";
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

/* A pg_restore that fails prints no COMMIT, so nothing is kept. */
static enum error load(const struct postgres_program *pg_restore, const char *url, int input_fd)
{
    const char *words[] = {
        pg_restore->path,  "--single-transaction", "--clean",  "--if-exists", "--no-owner",
        "--no-privileges", "--no-comments",        "--file=-", NULL,
    };
    struct child_stream stream;
    TRY(child_stream_open(&(struct child_plan){.words = words, .input_fd = input_fd}, &stream));
    enum error error = sql_script_run(url, stream.output);

    /* One that stops only because nobody reads its output any more says nothing. */
    struct buffer said = {0};
    if (!child_stream_close(&stream, &said) && (said.length > 0 || error == OK)) {
        char complaint[COMPLAINT_SIZE];
        child_complaint(buffer_text(&said), complaint, sizeof complaint);
        error =
            FAIL(ERR_INTERNAL, "The file cannot be read (%s); check that it is whole.", complaint);
    }
    buffer_finish(&said);
    return error;
}

enum error dump_restore(const struct dump_database *database, int input_fd)
{
    const char *url = database->url;
    int backup_major = dump_header_major(input_fd);
    int server_major;
    TRY(read_server_major(url, &server_major));
    struct postgres_program pg_restore;
    TRY(find_pg_restore(database->programs_dir, backup_major, server_major, &pg_restore));

    int backup_version;
    TRY(read_backup_version(&pg_restore, input_fd, &backup_version));
    TRY(check_target(url, backup_version));
    if (load(&pg_restore, url, input_fd) != OK)
        return FAIL(
            ERR_INTERNAL,
            "The restore from PostgreSQL %d to PostgreSQL %d failed, and changed nothing. %s",
            backup_major, server_major, error_detail());
    TRY(migrate_apply(url));

    /* A backup has no statistics, without which the first queries are planned badly. */
    int unused;
    return run_once(url, "ANALYZE", &unused);
}

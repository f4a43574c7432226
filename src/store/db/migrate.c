#include "store/db/migrate.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/embed/embedded.h"
#include "base/log.h"
#include "store/db/maintenance.h"

extern const struct embedded_folder embedded_migrations;

int migrate_latest_version(void)
{
    return (int)embedded_migrations.count;
}

static enum error read_version(PGconn *connection, int *version)
{
    TRY(maintenance_number(connection, "SELECT count(to_regclass('schema_versions'))", version));
    if (*version == 0)
        return OK;
    return maintenance_number(connection, "SELECT max(version) FROM schema_versions", version);
}

enum error migrate_version(const char *url, int *version)
{
    PGconn *connection;
    TRY(maintenance_connect(url, &connection));
    enum error error = read_version(connection, version);
    PQfinish(connection);
    return error;
}

static enum error apply_one(PGconn *connection, int version)
{
    const struct embedded_file *file = &embedded_migrations.files[version - 1];
    if (strtol(file->name, NULL, 10) != version)
        return FAIL(ERR_INTERNAL, "The migration %s is out of sequence; number it %03d.",
                    file->name, version);
    TRY(maintenance_run(connection, (const char *)file->bytes));

    struct buffer record = {0};
    buffer_printf(&record, "INSERT INTO schema_versions (version) VALUES (%d)", version);
    enum error error = maintenance_run(connection, record.data);
    buffer_finish(&record);
    return error;
}

/* On a failure, closing the connection rolls everything back. */
static enum error apply(PGconn *connection)
{
    /* At this level, whoever waited for the lock then sees what its last holder did. */
    TRY(maintenance_run(connection,
                        "BEGIN ISOLATION LEVEL READ COMMITTED;"
                        "SET LOCAL statement_timeout = 0;"
                        "SELECT pg_advisory_xact_lock(hashtext('noughts migrate'))"));
    int found;
    TRY(read_version(connection, &found));

    int latest = migrate_latest_version();
    if (found > latest)
        return FAIL(ERR_INTERNAL,
                    "The database is newer than this program (schema version %d, against %d); "
                    "upgrade Noughts, or restore a backup from before.",
                    found, latest);
    for (int version = found + 1; version <= latest; version++)
        TRY(apply_one(connection, version));
    TRY(maintenance_run(connection, "COMMIT"));

    if (found > 0 && found < latest)
        log_info("Migrated the database from schema version %d to %d", found, latest);
    return OK;
}

enum error migrate_apply(const char *url)
{
    PGconn *connection;
    TRY(maintenance_connect(url, &connection));
    enum error error = apply(connection);
    PQfinish(connection);
    return error;
}

enum error migrate_site_number(const char *url, int *number)
{
    static const char sql[] =
        "SELECT (extract(epoch FROM applied_at) * 1000000)::bigint % 1000000000 "
        "FROM schema_versions WHERE version = 1";
    PGconn *connection;
    TRY(maintenance_connect(url, &connection));
    enum error error = maintenance_number(connection, sql, number);
    PQfinish(connection);
    return error;
}

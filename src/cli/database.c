#include "cli/database.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "postgres/private_postgres.h"
#include "service/service.h"
#include "store/db/migrate.h"
#include "store/db/suitability.h"

struct database {
    struct database_options options;
    struct private_postgres *postgres; /* NULL with a URL */
};

/* The XDG specification says to ignore a relative path. */
static const char *absolute_variable(const char *name)
{
    const char *path = getenv(name);
    return path && path[0] == '/' ? path : NULL;
}

static enum error write_default_data_dir(struct buffer *path)
{
    const char *data_home = absolute_variable("XDG_DATA_HOME");
    if (data_home) {
        buffer_printf(path, "%s/noughts", data_home);
        return OK;
    }
    const char *home = absolute_variable("HOME");
    if (!home) {
        const struct passwd *user = getpwuid(geteuid());
        if (!user)
            return FAIL(ERR_INTERNAL, "There is no home folder; give --data-dir or --database.");
        home = user->pw_dir;
    }
    buffer_printf(path, "%s/.local/share/noughts", home);
    return OK;
}

static enum error open_private(struct database *database, enum database_use use)
{
    const char *data_dir = database->options.data_dir;
    struct buffer default_dir = {0};
    if (!data_dir)
        TRY(write_default_data_dir(&default_dir));

    struct private_postgres_config config = {
        .data_dir = data_dir ? data_dir : default_dir.data,
        .programs_dir = database->options.postgres_bin,
        .for_server = use == DATABASE_SERVE,
        .must_exist = use == DATABASE_INSPECT,
    };
    enum error error = private_postgres_open(&config, &database->postgres);
    buffer_finish(&default_dir);
    return error;
}

enum error database_open(const struct database_options *options, enum database_use use,
                         struct database **database)
{
    struct database *opened = memory_alloc(sizeof *opened);
    opened->options = *options;

    enum error error = options->url ? OK : open_private(opened, use);
    if (error == OK)
        error = suitability_check(database_url(opened),
                                  use == DATABASE_SERVE ? service_database_connections() : 1);
    if (error != OK) {
        database_close(opened);
        return error;
    }
    *database = opened;
    return OK;
}

void database_close(struct database *database)
{
    if (database)
        private_postgres_close(database->postgres);
    free(database);
}

enum error database_migrate(struct database *database)
{
    return migrate_apply(database_url(database));
}

const char *database_url(const struct database *database)
{
    return database->postgres ? private_postgres_url(database->postgres) : database->options.url;
}

struct dump_database database_for_dump(const struct database *database)
{
    return (struct dump_database){
        .url = database_url(database),
        .url_fd = database->postgres ? private_postgres_fd(database->postgres) : 0,
        .programs_dir = database->options.postgres_bin,
    };
}

void database_supervise(struct database *database)
{
    if (database->postgres)
        private_postgres_supervise(database->postgres);
}

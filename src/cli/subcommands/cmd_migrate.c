/* noughts migrate */
#include "store/db/migrate.h"

#include <stdio.h>

#include "cli/database.h"
#include "cli/subcommand_list.h"

static enum error run(const void *options, struct arguments arguments)
{
    (void)arguments;
    struct database *database;
    TRY(database_open(options, DATABASE_VISIT, &database));
    enum error error = database_migrate(database);
    database_close(database);

    if (error == OK)
        printf("The database is at schema version %d.\n", migrate_latest_version());
    return error;
}

static const struct flag flags[] = {DATABASE_FLAGS(0)};

const struct subcommand cmd_migrate = {
    .name = "migrate",
    .summary = "Bring the database to this version's schema",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct database_options),
    .run = run,
};

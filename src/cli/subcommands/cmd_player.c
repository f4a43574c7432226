/* noughts player rename|reset-password|delete NAME … */
#include <stdio.h>

#include "base/password.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/subcommand_list.h"
#include "service/commands/delete_player.h"
#include "service/commands/rename_player.h"
#include "service/unit/batch.h"
#include "store/players/players.h"
#include "store/players/sessions.h"

enum {
    NEW_PASSWORD_SIZE = 16 + 1
};

static enum error rename_player(struct db *db, struct player *player, const char *new_name)
{
    struct rename_player_command rename = {
        .command = {.type = &command_rename_player, .caller.player_id = player->id}};
    TRY(name_parse(new_name, &rename.name));
    TRY(batch_run_alone(db, &rename.command));
    printf("%s is now called %s.\n", player->name, rename.name.text);
    return OK;
}

/* A password that is made up is printed alone on standard output, for scripts. */
static enum error reset_password(struct db *db, struct player *player, const char *chosen)
{
    char invented[NEW_PASSWORD_SIZE];
    secret_text(invented, sizeof invented);
    const char *password = chosen ? chosen : invented;
    TRY(password_check_new(password));

    struct password_hash hash;
    TRY(password_hash(password, &hash));
    TRY(sessions_reset_password(db, player->id, &hash));
    fprintf(stderr, "%s is signed out everywhere, and has a new password.\n", player->name);
    if (!chosen)
        puts(password);
    return OK;
}

static enum error delete_player(struct db *db, struct player *player, const char *nothing)
{
    (void)nothing;
    struct command command = {.type = &command_delete_player, .caller.player_id = player->id};
    TRY(batch_run_alone(db, &command));
    printf("%s is deleted.\n", player->name);
    return OK;
}

static const struct task {
    const char *name;
    const char *usage;
    int min_words, max_words; /* its own name included */
    enum error (*run)(struct db *db, struct player *player, const char *argument);
} tasks[] = {
    {"rename", "NAME NEW_NAME", 3, 3, rename_player},
    {"reset-password", "NAME [PASSWORD]", 2, 3, reset_password},
    {"delete", "NAME", 2, 2, delete_player},
};

static enum error choose_task(struct arguments arguments, const struct task **chosen)
{
    for (const struct task *task = tasks; task < tasks + COUNT_OF(tasks); task++) {
        if (!text_equal(task->name, arguments.words[0]))
            continue;
        if (arguments.count < task->min_words || arguments.count > task->max_words)
            return FAIL(ERR_USAGE,
                        "Write `noughts player %s %s`, with quotes round a name that has spaces.",
                        task->name, task->usage);
        *chosen = task;
        return OK;
    }
    return FAIL(ERR_USAGE, "Choose rename, reset-password or delete, not \"%s\".",
                arguments.words[0]);
}

static enum error run_task(struct db *db, const struct task *task, struct arguments arguments)
{
    struct player player;
    TRY(players_find_by_name(db, arguments.words[1], &player));
    if (player.bot_level != 0 && task->run != rename_player)
        return FAIL(ERR_NOT_ALLOWED, "%s is one of the site's own bots, which can only be renamed.",
                    player.name);
    return task->run(db, &player, arguments.count > 2 ? arguments.words[2] : NULL);
}

static enum error run(const void *options, struct arguments arguments)
{
    const struct task *task;
    TRY(choose_task(arguments, &task));

    struct database *database;
    TRY(database_open(options, DATABASE_INSPECT, &database));
    enum error error = database_migrate(database);
    if (error == OK) {
        struct db *db = db_create(database_url(database));
        db_allow_long_work(db); /* so that a player with any number of games can be deleted */
        error = run_task(db, task, arguments);
        db_destroy(db);
    }
    database_close(database);
    return error;
}

static const struct flag flags[] = {DATABASE_FLAGS(0)};

const struct subcommand cmd_player = {
    .name = "player",
    .summary = "Rename or delete a player, or reset their password",
    .usage = "rename|reset-password|delete NAME ...",
    .details =
        "  rename NAME NEW_NAME\n"
        "  reset-password NAME [PASSWORD]  Signs them out; with no PASSWORD, prints a new one\n"
        "  delete NAME                     Their past games stay, under an anonymous name\n",
    .min_arguments = 1,
    .max_arguments = ARGUMENTS_UNLIMITED,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct database_options),
    .run = run,
};

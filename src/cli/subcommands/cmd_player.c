/* noughts player TASK NAME … */
#include <stdio.h>

#include "base/secrets/password.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/subcommand_list.h"
#include "service/commands/delete_player.h"
#include "service/commands/moderate.h"
#include "service/unit/batch.h"
#include "store/players/players.h"
#include "store/players/sessions.h"

enum {
    NEW_PASSWORD_SIZE = 16 + 1
};

struct task {
    const char *name;
    const char *usage;
    int min_words, max_words; /* its own name included */
    enum error (*run)(const struct task *task, struct db *db, const struct player *player,
                      const char *argument);
    enum moderation action; /* for `moderate`, as is the next */
    const char *outcome;
};

static enum error moderate(const struct task *task, struct db *db, const struct player *player,
                           const char *new_name)
{
    struct moderate_command moderate = {
        .command.type = &command_moderate, .player_id = player->id, .action = task->action};
    if (new_name)
        TRY(name_parse(new_name, &moderate.name));
    TRY(batch_run_alone(db, &moderate.command));
    printf("%s %s%s.\n", player->name, task->outcome, moderate.name.text);
    return OK;
}

/* A password that is made up is printed alone on standard output, for scripts. */
static enum error reset_password(const struct task *task, struct db *db,
                                 const struct player *player, const char *chosen)
{
    (void)task;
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

static enum error delete_player(const struct task *task, struct db *db, const struct player *player,
                                const char *nothing)
{
    (void)task;
    (void)nothing;
    struct command command = {.type = &command_delete_player, .caller.player_id = player->id};
    TRY(batch_run_alone(db, &command));
    printf("%s is deleted.\n", player->name);
    return OK;
}

static const struct task tasks[] = {
    {"rename", "NAME NEW_NAME", 3, 3, moderate, MODERATION_RENAME, "is now called "},
    {"reset-password", "NAME [PASSWORD]", 2, 3, .run = reset_password},
    {"delete", "NAME", 2, 2, .run = delete_player},
    {"promote", "NAME", 2, 2, moderate, MODERATION_PROMOTE, "is a moderator, at /moderation"},
    {"demote", "NAME", 2, 2, moderate, MODERATION_DEMOTE, "is not a moderator"},
    {"ban", "NAME", 2, 2, moderate, MODERATION_BAN, "is banned"},
    {"unban", "NAME", 2, 2, moderate, MODERATION_UNBAN, "is not banned"},
    {"lock", "NAME", 2, 2, moderate, MODERATION_LOCK, "cannot change their name"},
    {"unlock", "NAME", 2, 2, moderate, MODERATION_UNLOCK, "can change their name"},
    {"unrank", "NAME", 2, 2, moderate, MODERATION_UNRANK, "is off the leaderboards"},
    {"rerank", "NAME", 2, 2, moderate, MODERATION_RERANK, "is not kept off the leaderboards"},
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
    return FAIL(ERR_USAGE, "There is no task \"%s\"; see noughts player --help.",
                arguments.words[0]);
}

static enum error run_task(struct db *db, const struct task *task, struct arguments arguments)
{
    struct player player;
    TRY(players_find_by_name(db, arguments.words[1], &player));
    if (player.bot_level != 0 && task->run != moderate)
        return FAIL(ERR_NOT_ALLOWED, "%s is one of the site's own bots, which can only be renamed.",
                    player.name);
    return task->run(task, db, &player, arguments.count > 2 ? arguments.words[2] : NULL);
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
    .summary = "Rename, ban, promote or delete a player, or reset their password",
    .usage = "TASK NAME ...",
    .details =
        "  rename NAME NEW_NAME\n"
        "  reset-password NAME [PASSWORD]  Signs them out; with no PASSWORD, prints a new one\n"
        "  delete NAME                     Their past games stay, under an anonymous name\n"
        "  promote NAME, demote NAME       Makes or removes a moderator\n"
        "  ban NAME, unban NAME            A ban ends their games and refuses their changes\n"
        "  lock NAME, unlock NAME          A lock keeps them from changing their name\n"
        "  unrank NAME, rerank NAME        Takes them off the leaderboards, or puts them back\n",
    .min_arguments = 1,
    .max_arguments = ARGUMENTS_UNLIMITED,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct database_options),
    .run = run,
};

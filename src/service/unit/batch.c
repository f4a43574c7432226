#include "service/unit/batch.h"

#include <stdlib.h>

#include "base/clock.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "service/unit/held_tournaments.h"
#include "store/db/notices.h"
#include "store/players/players.h"

enum {
    NO_SERVER = 0, /* as a sender id, so that every server acts on the notice */
    ALONE_PATIENCE_MS = 30 * SECOND_MS,
    ALONE_RETRY_MS = 10,
};

/* The order in which rows are locked, and written. */
static const struct row_kind *const row_kinds[] = {&tournament_rows, &game_rows, &player_rows};

static enum error identify_callers(struct db *db, struct command *const *commands, size_t count)
{
    const struct token_hash *tokens[BATCH_MAX_COMMANDS];
    struct player *players[BATCH_MAX_COMMANDS];
    size_t token_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct command *command = commands[i];
        command->player = (struct player){.id = command->caller.player_id};
        if (command->caller.kind == CALLER_TOKEN) {
            tokens[token_count] = &command->caller.token;
            players[token_count++] = &command->player;
        }
    }
    return token_count > 0 ? players_find_by_tokens(db, tokens, players, token_count) : OK;
}

static enum error check_caller(const struct command *command)
{
    const struct caller *caller = &command->caller;
    if (caller->kind == CALLER_TOKEN && command->player.id == 0)
        return players_unknown_token();
    if (caller->has_expected && caller->expected_id != command->player.id)
        return FAIL(ERR_WRONG_PLAYER, "The request was meant for another player than the caller.");
    return players_check_not_banned(&command->player);
}

static enum error lock_declared(struct unit *unit, struct command *const *commands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (commands[i]->type->declare && check_caller(commands[i]) == OK)
            commands[i]->type->declare(commands[i], unit);
    }
    for (size_t i = 0; i < COUNT_OF(row_kinds); i++)
        TRY(unit_lock_wanted(unit, row_kinds[i]));
    return OK;
}

/* Fails only if the transaction has. */
static enum error apply(struct unit *unit, struct command *command)
{
    command->game = NULL;
    command->changed = false;
    enum error error = check_caller(command);
    if (error == OK)
        error = command->type->apply(command, unit);
    if (error != OK && db_transaction_has_failed(unit->db))
        return error;

    failure_keep(&command->failure, error);
    command->blocked = unit_forgive_block(unit, error);
    return OK;
}

static enum error run_all(struct unit *unit, uint64_t sender, struct command *const *commands,
                          size_t count)
{
    TRY(identify_callers(unit->db, commands, count));
    TRY(lock_declared(unit, commands, count));
    for (size_t i = 0; i < count; i++)
        TRY(apply(unit, commands[i]));

    TRY(unit_record_endings(unit));
    for (size_t i = 0; i < COUNT_OF(row_kinds); i++)
        TRY(row_kinds[i]->store(unit));
    return notices_send_changes(unit->db, sender, &unit->announced);
}

enum error batch_run(struct unit *unit, uint64_t sender, struct command *const *commands,
                     size_t count)
{
    TRY(db_begin(unit->db));
    return db_end(unit->db, run_all(unit, sender, commands, count));
}

/* Runs a command until it is not blocked, and adds copies of its follow-ups to `later`. */
static enum error run_patiently(struct db *db, struct command *command, struct list *later)
{
    command->submitted_ms = clock_now_ms();
    for (;;) {
        struct unit unit;
        unit_init(&unit, db);
        enum error error = batch_run(&unit, NO_SERVER, &command, 1);
        for (struct list *link; error == OK && (link = list_take(&unit.follow_ups));)
            list_append(later, &unit_copy_command(CONTAINER_OF(link, struct command, link))->link);
        unit_finish(&unit);
        command->game = NULL;

        TRY(error);
        if (!command->blocked || command->type->never_waits ||
            clock_now_ms() - command->submitted_ms > ALONE_PATIENCE_MS)
            return failure_raise(&command->failure);
        clock_sleep_ms(ALONE_RETRY_MS);
    }
}

enum error batch_run_alone(struct db *db, struct command *command)
{
    struct list later;
    list_init(&later);
    enum error error = run_patiently(db, command, &later);
    for (struct list *link; (link = list_take(&later));) {
        struct command *follow_up = CONTAINER_OF(link, struct command, link);
        if (error == OK)
            error = run_patiently(db, follow_up, &later);
        free(follow_up);
    }
    return error;
}

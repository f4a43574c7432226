#include "service/unit/batch.h"

#include <stdlib.h>

#include "base/clock.h"
#include "service/unit/cache.h"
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

/* The order in which rows are written. */
static const struct row_kind *const row_kinds[] = {&tournament_rows, &game_rows, &player_rows};

static enum error start_from_cache(struct unit *unit, struct command *const *commands, size_t count)
{
    const char *subjects[BATCH_MAX_COMMANDS];
    struct ids expected = {.at = subjects};
    for (size_t i = 0; i < count; i++) {
        if (cache_expects(unit->cache, commands[i]))
            subjects[expected.count++] = commands[i]->subject;
    }
    return unit_start_from_cache(unit, &expected);
}

static enum error identify_callers(struct unit *unit, struct command *const *commands, size_t count)
{
    const struct token_hash *tokens[BATCH_MAX_COMMANDS];
    struct player *players[BATCH_MAX_COMMANDS];
    size_t unknown = 0;
    for (size_t i = 0; i < count; i++) {
        struct command *command = commands[i];
        const struct token_hash *token = &command->caller.token;
        bool has_token = command->caller.kind == CALLER_TOKEN;
        const struct player *known =
            has_token && unit->cache ? cache_find_token(unit->cache, token) : NULL;
        command->player = known ? *known : (struct player){.id = command->caller.player_id};
        if (has_token && !known) {
            tokens[unknown] = token;
            players[unknown++] = &command->player;
        }
    }
    if (unknown == 0)
        return OK;

    TRY(players_find_by_tokens(unit->db, tokens, players, unknown));
    for (size_t i = 0; unit->cache && i < unknown; i++) {
        if (players[i]->id != 0)
            cache_put_token(unit->cache, tokens[i], players[i]);
    }
    return OK;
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
    TRY(unit_lock_wanted(unit, &tournament_rows));
    TRY(unit_lock_wanted(unit, &game_rows));
    for (size_t i = 0; i < count; i++) {
        if (commands[i]->type->foresee && check_caller(commands[i]) == OK)
            commands[i]->type->foresee(commands[i], unit);
    }
    return unit_lock_wanted(unit, &player_rows);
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
    if (unit->cache)
        TRY(start_from_cache(unit, commands, count));
    TRY(identify_callers(unit, commands, count));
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

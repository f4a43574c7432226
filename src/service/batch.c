#include "service/batch.h"

#include "base/clock.h"
#include "base/text.h"
#include "store/games/games.h"
#include "store/players/players.h"

/* How long a seeker waits for a game in the lobby that somebody holds, before passing it over. */
enum {
    SEEK_PATIENCE_MS = 500
};

static enum error identify_callers(struct db *db, struct game_command *const *commands,
                                   size_t count)
{
    const struct token_hash *tokens[BATCH_MAX_COMMANDS];
    struct player *players[BATCH_MAX_COMMANDS];
    size_t token_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct game_command *command = commands[i];
        command->player = (struct player){.id = command->caller.player_id};
        if (command->caller.kind == CALLER_TOKEN) {
            tokens[token_count] = &command->caller.token;
            players[token_count++] = &command->player;
        }
    }
    return token_count > 0 ? players_find_by_tokens(db, tokens, players, token_count) : OK;
}

static bool has_wrong_token(const struct game_command *command)
{
    return command->caller.kind == CALLER_TOKEN && command->player.id == 0;
}

static enum error lock_games(struct held_games *held, struct game_command *const *commands,
                             size_t count)
{
    const char *ids[BATCH_MAX_COMMANDS];
    size_t id_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!commands[i]->terms && !has_wrong_token(commands[i]))
            ids[id_count++] = commands[i]->game_id;
    }
    return id_count > 0 ? held_games_lock(held, ids, id_count) : OK;
}

/* Makes the caller's player if it is a newcomer. Call it once nothing else can refuse the command.
 */
static enum error admit(struct db *db, struct game_command *command)
{
    const struct caller *caller = &command->caller;
    if (caller->kind != CALLER_NEWCOMER)
        return OK;
    return players_create(db, caller->name, false, &caller->token, &command->player);
}

static enum error apply(struct held_games *held, struct game_command *command, struct game *game,
                        struct action action)
{
    if (action.kind == ACTION_JOIN) {
        TRY(action_check_join(game, &command->player));
        TRY(admit(held->db, command));
    }

    char rematch_id[GAME_ID_SIZE] = "";
    if (action.kind == ACTION_OFFER && action.offer == OFFER_REMATCH)
        secret_text(rematch_id, sizeof rematch_id);
    action.rematch_id = rematch_id;

    int version = game->version;
    TRY(action_apply(game, &command->player, &action));
    if (rematch_id[0] && text_equal(game->rematch, rematch_id))
        game_start_rematch(held_games_add(held), game);

    command->game = game;
    command->changed = game->version != version;
    return OK;
}

static enum error act(struct held_games *held, struct game_command *command)
{
    struct game *game = held_games_find(held, command->game_id);
    if (game)
        return apply(held, command, game, command->action);

    TRY(games_exists(held->db, command->game_id, &command->blocked));
    return command->blocked ? OK : games_not_found(command->game_id);
}

static enum error create(struct held_games *held, struct game_command *command)
{
    const struct terms *terms = command->terms;
    struct moment now;
    struct player opponent = {0};
    TRY(held_games_now(held, &now));
    if (terms->opponent == OPPONENT_BOT)
        TRY(players_find_bot(held->db, terms->level, &opponent));
    TRY(admit(held->db, command));
    if (terms->opponent == OPPONENT_LOCAL)
        opponent = command->player;

    char id[GAME_ID_SIZE];
    secret_text(id, sizeof id);
    struct game *game = held_games_add(held);
    game_start(game, id, terms, now);
    game_label(game, command->action.labels);
    game_seat(game, command->mark, &command->player);
    if (opponent.id != 0)
        game_seat(game, mark_other(command->mark), &opponent);

    command->game = game;
    command->changed = true;
    return OK;
}

/* Joins the oldest game in the lobby that suits the caller, or else makes one. */
static enum error seek(struct held_games *held, struct game_command *command)
{
    bool patient = clock_now_ms() - command->submitted_ms < SEEK_PATIENCE_MS;
    for (int passed_over = 0;;) {
        char id[GAME_ID_SIZE];
        TRY(held_games_flush(held));
        TRY(games_find_seeking(held->db, command->terms, &command->player, passed_over, id));
        if (id[0] == '\0')
            return create(held, command);

        if (!held_games_find(held, id))
            TRY(held_games_lock(held, (const char *[]){id}, 1));
        struct game *game = held_games_find(held, id);

        /* Locking a game can end it, or show that it has ended. Then the next query omits it. */
        if (game && game_is_seeking(game))
            return apply(held, command, game, (struct action){.kind = ACTION_JOIN});
        if (!game && patient) {
            command->blocked = true;
            return OK;
        }
        passed_over += !game;
    }
}

static enum error run_command(struct held_games *held, struct game_command *command)
{
    command->blocked = false;
    if (has_wrong_token(command))
        return players_unknown_token();
    if (!command->terms)
        return act(held, command);
    if (command->terms->opponent == OPPONENT_ANYONE)
        return seek(held, command);
    return create(held, command);
}

static enum error run_all(struct held_games *held, uint64_t sender,
                          struct game_command *const *commands, size_t count)
{
    TRY(identify_callers(held->db, commands, count));
    TRY(lock_games(held, commands, count));
    for (size_t i = 0; i < count; i++) {
        enum error error = run_command(held, commands[i]);
        if (error == ERR_UNAVAILABLE || error == ERR_INTERNAL)
            return error;
        failure_keep(&commands[i]->failure, error);
    }
    return held_games_store(held, sender);
}

enum error batch_run(struct held_games *held, uint64_t sender, struct game_command *const *commands,
                     size_t count)
{
    TRY(db_begin(held->db));
    return db_end(held->db, run_all(held, sender, commands, count));
}

#include "service/commands/create_game.h"

#include "base/clock.h"
#include "game/absence.h"
#include "game/lifecycle.h"
#include "service/commands/act.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "store/games/games.h"
#include "store/players/players.h"
#include "store/players/privacy.h"

/* How long a seeker waits for a game in the lobby that somebody holds, before passing it over. */
enum {
    SEEK_PATIENCE_MS = 500
};

/* Holding the invitee keeps a block or a deletion from missing this challenge. */
static enum error find_invitee(struct create_game_command *create, struct unit *unit,
                               struct player *invitee)
{
    int64_t host_id = create->command.player.id;
    struct player named;
    TRY(players_find_by_name(unit->db, create->invitee, &named));
    if (named.bot_level != 0) {
        create->terms.opponent = OPPONENT_BOT;
        create->terms.level = named.bot_level;
        return OK;
    }
    if (named.id == host_id)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "oneself", "You cannot challenge yourself.");

    struct player *held;
    bool takes;
    TRY(unit_hold_player(unit, named.id, &held));
    TRY(privacy_takes_challenge(unit->db, named.id, host_id, &takes));
    if (!takes || player_has_departed(held))
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "no_challenges",
                            "That player is not taking challenges.");
    *invitee = *held;
    return OK;
}

static enum error create(struct create_game_command *create, struct unit *unit)
{
    struct command *command = &create->command;
    struct player invitee = {0};
    if (create->invitee)
        TRY(find_invitee(create, unit, &invitee));

    struct player seats[2] = {0};
    struct player *opponent = &seats[mark_other(create->mark)];
    if (create->terms.opponent == OPPONENT_BOT) {
        TRY(players_find_bot(unit->db, create->terms.level, opponent));
        TRY(unit_hold_player(unit, opponent->id, NULL));
    }

    TRY(unit_admit_caller(unit, command));
    seats[create->mark] = command->player;
    if (create->terms.opponent == OPPONENT_LOCAL)
        *opponent = command->player;

    struct game game;
    TRY(unit_start_game(unit, &create->terms, seats, &game));
    lifecycle_set_up(&game, &create->start);
    game_label(&game, create->labels);
    if (invitee.id != 0)
        lifecycle_invite(&game, &invitee);
    command->changed = true;
    return unit_put_game(unit, &game, &command->game);
}

/* Holds the oldest game in the lobby that suits the caller, or leaves `found` NULL. */
static enum error find_seek(struct create_game_command *create, struct unit *unit,
                            const struct game **found)
{
    bool patient = clock_now_ms() - create->command.submitted_ms < SEEK_PATIENCE_MS;
    for (int passed_over = 0;;) {
        char id[GAME_ID_SIZE];
        TRY(unit_flush_games(unit));
        TRY(games_find_seeking(unit->db, &create->terms, &create->command.player, passed_over, id));
        if (id[0] == '\0')
            return OK;

        /* Holding a game can end it, or show that it has ended. Then the next query omits it. */
        const struct game *game;
        enum error error = unit_hold_game(unit, id, &game);
        if (error == OK && game_is_seeking(game) && !absence_has_any(game)) {
            *found = game;
            return OK;
        }
        if (error == OK)
            continue;
        if (db_transaction_has_failed(unit->db) || (unit->blocked && patient))
            return error;
        unit_forgive_block(unit, error);
        passed_over++;
    }
}

static void declare(struct command *command, struct unit *unit)
{
    unit_want_player(unit, command->player.id);
}

static enum error apply(struct command *command, struct unit *unit)
{
    struct create_game_command *whole = CONTAINER_OF(command, struct create_game_command, command);
    TRY(unit_hold_caller(unit, command));

    const struct game *seek = NULL;
    if (whole->terms.opponent == OPPONENT_ANYONE)
        TRY(find_seek(whole, unit, &seek));
    if (seek)
        return act_on_game(command, unit, seek, (struct action){.kind = ACTION_JOIN});
    return create(whole, unit);
}

const struct command_type command_create_game = {
    .size = sizeof(struct create_game_command),
    .declare = declare,
    .apply = apply,
};

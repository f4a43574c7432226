#include "service/commands/enter.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "game/action.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "service/unit/held_tournaments.h"
#include "store/players/moderation.h"
#include "store/tournaments/entrants.h"
#include "store/tournaments/pairings.h"
#include "tournament/entries.h"

enum {
    MAX_GAMES_TO_RENAME = 500
};

static const struct entrant_command *whole(const struct command *command)
{
    return CONTAINER_OF(command, struct entrant_command, command);
}

/* Returns NULL for a player who has never entered. */
static struct entrant *entrant_of(const struct tournament *tournament, int64_t player_id)
{
    int index = tournament_find_entrant(tournament, player_id);
    return index == NO_ENTRANT ? NULL : &tournament->entrants[index];
}

static enum error store_change(struct unit *unit, struct tournament *tournament,
                               const struct entrant *entrant, const char *name_key)
{
    unit_change_tournament(unit, tournament);
    return entrants_write(unit->db, tournament, entrant, name_key);
}

static enum error list_games(struct unit *unit, const struct tournament *tournament,
                             const struct entrant *entrant, bool only_open, struct ids *ids)
{
    return pairings_list_games(unit->db, &unit->arena, tournament->id,
                               (int)(entrant - tournament->entrants), only_open,
                               MAX_GAMES_TO_RENAME, ids);
}

static enum error check_name_is_free(struct unit *unit, const struct tournament *tournament,
                                     int64_t player_id, const struct name *name)
{
    bool taken;
    TRY(entrants_name_is_taken(unit->db, tournament, player_id, name, &taken));
    if (taken)
        return FAIL_BECAUSE(ERR_NAME_TAKEN, "tournament",
                            "Somebody in this tournament already has the name \"%s\".", name->text);
    return OK;
}

/* An entrant can change their name until they have played under it. */
static enum error check_typed_name(struct unit *unit, const struct tournament *tournament,
                                   const struct player *player, const struct name *name)
{
    if (tournament->settings.made_up_names)
        return FAIL_BECAUSE(ERR_BAD_NAME, "made_up_here",
                            "This tournament gives everyone a made-up name; join without one.");

    const struct entrant *entrant = entrant_of(tournament, player->id);
    bool is_new = !entrant || !text_equal(entrant->name, name->text);
    if (is_new && !text_equal(player->name, name->text)) {
        TRY(name_check_unreserved(name));
        if (player->id != 0)
            TRY(moderation_check_name_unlocked(unit->db, player->id));
    }
    if (is_new && entrant) {
        struct ids games;
        TRY(list_games(unit, tournament, entrant, false, &games));
        if (entrant->name_locked || games.count > 0)
            return FAIL_BECAUSE(ERR_NOT_ALLOWED, "name_fixed",
                                "Only the organiser can change your name in this tournament now.");
    }
    return check_name_is_free(unit, tournament, player->id, name);
}

/* For someone who typed no name: the one they had here, or their account's, or a made-up one. */
static enum error find_name(struct unit *unit, const struct tournament *tournament,
                            const struct command *command, struct name *name)
{
    const struct player *player = &command->player;
    const struct entrant *entrant = entrant_of(tournament, player->id);
    bool account_will_do = player->guest || !tournament->settings.made_up_names;
    bool taken = true;
    if ((entrant || account_will_do) &&
        name_parse(entrant ? entrant->name : player->name, name) == OK)
        TRY(entrants_name_is_taken(unit->db, tournament, player->id, name, &taken));
    for (int attempt = 0; taken; attempt++) {
        name_invent(command->caller.name_words, attempt, name);
        TRY(entrants_name_is_taken(unit->db, tournament, player->id, name, &taken));
    }
    return OK;
}

static void declare_join(struct command *command, struct unit *unit)
{
    unit_want_tournament_of(command, unit);
    unit_want_player(unit, command->player.id);
}

/* It is apart from the copying below because it can fail, so it must come before any change. */
static enum error read_pairings(struct entrant_command *entry, struct unit *unit,
                                const struct tournament *tournament)
{
    entry->joined = *tournament;
    return pairings_read(unit->db, entry->arena, &entry->joined);
}

static void copy_joined(struct entrant_command *entry, const struct tournament *tournament)
{
    size_t size = (size_t)tournament->entrant_count * sizeof *tournament->entrants;
    entry->joined.entrants = memcpy(arena_alloc(entry->arena, size), tournament->entrants, size);
    entry->joined.entrant_count = tournament->entrant_count;
    entry->joined.version = tournament->version;
}

static enum error join(struct command *command, struct unit *unit)
{
    struct entrant_command *entry = CONTAINER_OF(command, struct entrant_command, command);
    const struct name *name = entry->name;
    struct tournament *tournament;
    TRY(unit_hold_tournament(unit, command->subject, &tournament));
    TRY(unit_hold_caller(unit, command));
    TRY(entries_check_join(tournament, &command->player));
    if (name)
        TRY(check_typed_name(unit, tournament, &command->player, name));
    if (entry->arena)
        TRY(read_pairings(entry, unit, tournament));

    TRY(unit_admit_caller(unit, command));
    struct name found;
    if (!name) {
        TRY(find_name(unit, tournament, command, &found));
        name = &found;
    }
    struct entrant *entrant = entries_join(tournament, &command->player);
    text_copy(entrant->name, sizeof entrant->name, name->text);
    command->changed = true;
    TRY(store_change(unit, tournament, entrant, name->key));
    if (entry->arena)
        copy_joined(entry, tournament);
    return OK;
}

const struct command_type command_join_tournament = {
    .size = sizeof(struct entrant_command),
    .declare = declare_join,
    .apply = join,
};

static enum error leave(struct command *command, struct unit *unit)
{
    struct tournament *tournament;
    TRY(unit_hold_tournament(unit, command->subject, &tournament));
    struct entrant *entrant = entrant_of(tournament, command->player.id);
    if (!entrant)
        return FAIL_BECAUSE(ERR_NOT_A_PLAYER, "tournament", "You have not joined this tournament.");

    command->changed =
        tournament->stage != STAGE_FINISHED && entries_drop(tournament, entrant, ENTRY_LEFT);
    return command->changed ? store_change(unit, tournament, entrant, NULL) : OK;
}

const struct command_type command_leave_tournament = {
    .size = sizeof(struct entrant_command),
    .declare = unit_want_tournament_of,
    .apply = leave,
};

/* What an organiser's command on an entrant holds. */
struct target {
    struct tournament *tournament;
    struct entrant *entrant;
    const struct game **games; /* some may be NULL */
    size_t game_count;
};

static enum error hold_target(const struct command *command, struct unit *unit, bool only_open,
                              struct target *target)
{
    int64_t player_id = whole(command)->player_id;
    TRY(unit_hold_own_tournament(unit, command, &target->tournament));
    target->entrant = entrant_of(target->tournament, player_id);
    if (!target->entrant)
        return FAIL(ERR_NOT_FOUND, "Player %" PRId64 " has not joined this tournament.", player_id);

    struct ids ids;
    TRY(list_games(unit, target->tournament, target->entrant, only_open, &ids));
    target->game_count = ids.count;
    return unit_hold_games(unit, &ids, &target->games);
}

static enum error rename_entrant(struct command *command, struct unit *unit)
{
    const struct name *name = whole(command)->name;
    struct target target;
    TRY(hold_target(command, unit, false, &target));
    struct entrant *entrant = target.entrant;
    if (!text_equal(entrant->name, name->text))
        TRY(name_check_unreserved(name));
    TRY(check_name_is_free(unit, target.tournament, entrant->player_id, name));

    for (size_t i = 0; i < target.game_count; i++) {
        if (!target.games[i])
            continue;
        struct game game = *target.games[i];
        const char *labels[2] = {NULL, NULL};
        labels[game.players[MARK_X].id == entrant->player_id ? MARK_X : MARK_O] = name->text;
        game.version += game_label(&game, labels);
        TRY(unit_put_game(unit, &game, NULL));
    }
    text_copy(entrant->name, sizeof entrant->name, name->text);
    entrant->name_locked = true;
    command->changed = true;
    return store_change(unit, target.tournament, entrant, name->key);
}

const struct command_type command_rename_entrant = {
    .size = sizeof(struct entrant_command),
    .declare = unit_want_tournament_of,
    .apply = rename_entrant,
};

static enum error remove_entrant(struct command *command, struct unit *unit)
{
    struct target target;
    TRY(hold_target(command, unit, true, &target));
    for (size_t i = 0; i < target.game_count; i++) {
        if (!target.games[i] || !game_is_open(target.games[i]))
            continue;
        struct game game = *target.games[i];
        struct player player = {.id = target.entrant->player_id};
        TRY(action_apply(&game, &player, &(struct action){.kind = ACTION_RESIGN}));
        TRY(unit_put_game(unit, &game, NULL));
    }

    command->changed = entries_drop(target.tournament, target.entrant, ENTRY_REMOVED);
    return command->changed ? store_change(unit, target.tournament, target.entrant, NULL) : OK;
}

const struct command_type command_remove_entrant = {
    .size = sizeof(struct entrant_command),
    .declare = unit_want_tournament_of,
    .apply = remove_entrant,
};

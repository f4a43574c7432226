#include "service/commands/moderate.h"

#include "base/text.h"
#include "service/commands/departure.h"
#include "service/commands/player_entries.h"
#include "service/commands/rename_player.h"
#include "service/unit/held_players.h"

const char *const moderation_names[MODERATION_COUNT] = {
    "rename", "lock", "unlock", "ban", "unban", "unrank", "rerank", "promote", "demote",
};

/* Holding the moderator means that a demotion comes wholly before this, or wholly after. */
static enum error check_moderator(struct command *command, struct unit *unit)
{
    if (command->player.id == 0)
        return OK;
    TRY(unit_hold_caller(unit, command));
    return moderation_check_moderator(unit->db, command->player.id);
}

static enum error check_target(const struct moderate_command *moderate)
{
    const struct player_file *file = &moderate->file;
    bool by_operator = moderate->command.player.id == 0;
    if (file->player.bot_level != 0 && !(by_operator && moderate->action == MODERATION_RENAME))
        return FAIL(ERR_NOT_ALLOWED,
                    "%s is one of the site's own bots, which the operator can only rename.",
                    file->player.name);
    if (file->moderator && !by_operator)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "moderator",
                            "Only the operator can act on a moderator.");
    return OK;
}

/* Returns whether that changed it. */
static bool set_switch(bool *flag, bool value)
{
    bool changed = *flag != value;
    *flag = value;
    return changed;
}

static bool set_switches(const struct moderate_command *moderate, struct player_file *file)
{
    enum moderation action = moderate->action;
    switch (action) {
    case MODERATION_RENAME:
        return moderate->locks_name && set_switch(&file->name_locked, true);
    case MODERATION_LOCK:
    case MODERATION_UNLOCK:
        return set_switch(&file->name_locked, action == MODERATION_LOCK);
    case MODERATION_BAN:
    case MODERATION_UNBAN:
        return set_switch(&file->player.banned, action == MODERATION_BAN);
    case MODERATION_UNRANK:
    case MODERATION_RERANK:
        return set_switch(&file->unranked, action == MODERATION_UNRANK);
    default:
        return set_switch(&file->moderator, action == MODERATION_PROMOTE);
    }
}

/* A tournament keeps its own copy of an entrant's name, and so do its games. */
static enum error rename_everywhere(struct unit *unit, struct player *player,
                                    const struct name *name)
{
    if (text_equal(player->name, name->text))
        return rename_held_player(unit, player, name);
    TRY(player_entries_hold(unit, player->id));
    TRY(rename_held_player(unit, player, name));
    return player_entries_rename(unit, player->id, name);
}

static enum error apply(struct command *command, struct unit *unit)
{
    struct moderate_command *moderate = CONTAINER_OF(command, struct moderate_command, command);
    struct player_file *file = &moderate->file;
    struct player *player;
    TRY(check_moderator(command, unit));
    TRY(unit_hold_player(unit, moderate->player_id, &player));
    TRY(moderation_find(unit->db, player->id, file));
    TRY(check_target(moderate));

    struct player before = *player;
    if (moderate->action == MODERATION_RENAME) {
        TRY(rename_everywhere(unit, player, &moderate->name));
        file->player = *player;
    }
    bool renamed = !text_equal(before.name, player->name);
    command->changed = set_switches(moderate, file) || renamed;
    if (!command->changed)
        return OK;

    bool is_ban = moderate->action == MODERATION_BAN;
    if (is_ban)
        TRY(departure_prepare(unit, player, false));
    TRY(moderation_store(unit->db, file, command->player.id, moderation_names[moderate->action],
                         renamed ? before.name : NULL));
    *player = file->player;
    unit_announce_inbox(unit, player->id);
    return is_ban ? departure_end_games(unit, player) : OK;
}

const struct command_type command_moderate = {
    .size = sizeof(struct moderate_command),
    .apply = apply,
};

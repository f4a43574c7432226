/* The commands that act on one game, which is their subject. */
#pragma once

#include "game/action.h"
#include "service/unit/command.h"

/* A player's action: joining, a move, an offer and so on. */
struct act_command {
    struct command command;
    struct action action;
};
extern const struct command_type command_act;

/* Whether a command of any type is a move, which a clock may be waiting for. */
bool act_is_move(const struct command *command);

/* Brings the game up to the present, so that a deadline is met or a bot is asked to move. */
extern const struct command_type command_check_game;

/* For other commands: applies the caller's action to a game that the unit holds. */
enum error act_on_game(struct command *command, struct unit *unit, const struct game *held,
                       struct action action);

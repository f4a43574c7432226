/* The one door: a batch of commands, applied and stored in one transaction. */
#pragma once

#include "service/game_command.h"
#include "service/held_games.h"

enum {
    BATCH_MAX_COMMANDS = 256
};

/*
 * Gives each command its outcome, or marks it blocked, and commits. It does not call `done`. A
 * refusal is one command's own failure. If this returns an error, no outcome counts.
 * `sender` lets this process know its own notices.
 */
enum error batch_run(struct held_games *held, uint64_t sender, struct game_command *const *commands,
                     size_t count);

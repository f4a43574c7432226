/* Applies commands and stores them in one transaction. Every change to a game comes through here.
 */
#pragma once

#include "service/unit/unit.h"

/*
 * Gives each command its outcome, or marks it blocked, and commits. It does not call `done`. A
 * refusal is one command's own failure. If this returns an error, no outcome counts.
 * `sender` is the sender id in the notices, by which a server knows its own.
 */
enum error batch_run(struct unit *unit, uint64_t sender, struct command *const *commands,
                     size_t count);

/* For a program that has no writer: runs one command and its follow-ups, and returns its error. */
enum error batch_run_alone(struct db *db, struct command *command);

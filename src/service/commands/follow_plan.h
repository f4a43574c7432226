/*
 * The command that carries out what a tournament's schedule says. The plan is worked out first,
 * away from the writer, as pairing a large field takes a while. If the tournament has meanwhile
 * moved on, perhaps because another server came first, the command does nothing. So each round is
 * made once.
 */
#pragma once

#include "service/unit/command.h"
#include "store/db/db.h"
#include "tournament/schedule.h"

struct follow_plan_command {
    struct command command;
    struct plan plan;

    /* Of the tournament that the plan was made for. */
    int version;
    int round;
    int pairing_count;
};
extern const struct command_type command_follow_plan;

/* Reads a tournament and makes its plan, which borrows from the arena. */
enum error follow_plan_prepare(struct follow_plan_command *follow, struct db *db,
                               struct arena *arena, const char *tournament_id);

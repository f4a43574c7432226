/* The commands of a tournament's organiser, other than those on one entrant. */
#pragma once

#include "service/unit/command.h"
#include "tournament/tournament.h"

/* It sets the command's subject to the new tournament's id. */
struct create_tournament_command {
    struct command command;
    struct tournament_settings settings;
    struct tournament made; /* the outcome */
};
extern const struct command_type command_create_tournament;

/* Starts, resumes, pauses or finishes the subject. Finishing aborts the games that are open. */
struct set_stage_command {
    struct command command;
    enum stage stage;
};
extern const struct command_type command_set_stage;

struct correct_result_command {
    struct command command;
    const char *game_id; /* borrowed */
    enum result result;  /* RESULT_OPEN takes a correction back */
};
extern const struct command_type command_correct_result;

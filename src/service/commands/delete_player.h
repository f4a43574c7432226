/* The command that deletes its caller. Their past games stay, under an anonymous name. */
#pragma once

#include "service/unit/command.h"

extern const struct command_type command_delete_player;

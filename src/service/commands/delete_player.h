/* The command that deletes its caller. Their past games stay, under an anonymous name. */
#pragma once

#include "service/unit/command.h"

extern const struct command_type command_delete_player;

/* The same, but it does nothing unless they are a guest who has never played. */
extern const struct command_type command_forget_guest;

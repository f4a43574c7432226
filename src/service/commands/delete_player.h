/*
 * The command that deletes its caller. Their open games are resigned: the newest at once, and any
 * others when the sweeper finds them. Their past games stay, under an anonymous name.
 */
#pragma once

#include "service/unit/command.h"

extern const struct command_type command_delete_player;

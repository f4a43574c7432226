/* The help, on standard output, made from the tables of commands and flags. */
#pragma once

#include "cli/command.h"

void help_print_program(void);
void help_print_command(const struct command *command);

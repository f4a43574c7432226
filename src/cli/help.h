/* The help, on standard output, made from the tables of commands and flags. */
#pragma once

#include "cli/subcommand.h"

void help_print_program(void);
void help_print_command(const struct subcommand *command);

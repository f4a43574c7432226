#include "cli/help.h"

#include <stdio.h>

#include "cli/options.h"
#include "cli/subcommand_list.h"

void help_print_program(void)
{
    puts(
        "Noughts is a site and an engine for the tic-tac-toe family of games.\n"
        "\n"
        "Usage: noughts COMMAND [FLAGS] [ARGUMENTS]\n"
        "       noughts COMMAND --help\n"
        "       noughts --version\n"
        "\n"
        "Commands:");
    for (size_t i = 0; commands_at(i); i++)
        printf("  %-9s %s\n", commands_at(i)->name, commands_at(i)->summary);
}

static void print_flag(const struct flag *flag)
{
    printf("  --%s", flag->name);
    if (flag->value_name)
        printf(" %s", flag->value_name);

    char variable[OPTIONS_VARIABLE_SIZE];
    options_variable(flag, variable);
    printf("  [%s", variable);
    if (flag->variable)
        printf(", %s", flag->variable);

    printf("]\n      %s", flag->help);
    if (flag->preset)
        printf(" (default: %s)", flag->preset);
    putchar('\n');
}

void help_print_command(const struct subcommand *command)
{
    printf("%s.\n\nUsage: noughts %s", command->summary, command->name);
    if (command->flag_count > 0)
        printf(" [FLAGS]");
    if (command->usage)
        printf(" %s", command->usage);
    putchar('\n');

    if (command->details)
        printf("\n%s", command->details);
    if (command->flag_count > 0)
        puts("\nFlags, and the environment variables that stand for them:");
    for (size_t i = 0; i < command->flag_count; i++)
        print_flag(&command->flags[i]);
}

static enum error run(const void *options, struct arguments arguments)
{
    (void)options;
    if (arguments.count == 0) {
        help_print_program();
        return OK;
    }
    const struct subcommand *command;
    TRY(commands_find(arguments.words[0], &command));
    help_print_command(command);
    return OK;
}

const struct subcommand cmd_help = {
    .name = "help",
    .summary = "Describe the program, or one command",
    .usage = "[COMMAND]",
    .max_arguments = 1,
    .run = run,
};

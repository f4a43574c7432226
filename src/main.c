/* Finds the subcommand, runs it, and turns its failure into a sentence and an exit status. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/secrets/secret.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/subcommand_list.h"

enum {
    EXIT_USAGE = 2
};

static enum error run_command(const struct subcommand *command, struct arguments words)
{
    if (options_ask_for_help(words)) {
        help_print_command(command);
        return OK;
    }
    void *options = memory_alloc(MAX(command->options_size, 1));
    enum error error = options_parse(command, options, &words);
    if (error == OK)
        error = command->run(options, words);
    free(options);
    return error;
}

static enum error run(int argc, char **argv)
{
    if (argc < 2)
        return FAIL(ERR_USAGE, "Name a command, as in noughts serve; see noughts --help.");
    if (text_equal(argv[1], "--version")) {
        puts("noughts " NOUGHTS_VERSION);
        return OK;
    }
    if (options_ask_for_help((struct arguments){argv + 1, 1})) {
        help_print_program();
        return OK;
    }
    if (!secret_init())
        return FAIL(ERR_INTERNAL, "The system gives no random numbers; check /dev/urandom.");

    const struct subcommand *command;
    TRY(commands_find(argv[1], &command));
    return run_command(command, (struct arguments){argv + 2, argc - 2});
}

int main(int argc, char **argv)
{
    /* A peer that has gone is an error from write(), not the end of the process. */
    signal(SIGPIPE, SIG_IGN);

    enum error error = run(argc, argv);
    if (error == OK && fflush(stdout) != 0 && errno != EPIPE)
        error = FAIL(ERR_INTERNAL, "The output could not be written: %s.", strerror(errno));
    if (error == OK)
        return EXIT_SUCCESS;

    fprintf(stderr, "noughts: %s\n", error_detail());
    return error == ERR_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}

/* noughts book: makes the opening book of Connect Four. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/subcommand_list.h"
#include "train/gravity/book_maker.h"

enum {
    TABLE_MB = 1024 /* not a flag, since the moves that are found first depend on it */
};

struct options {
    int64_t plies;
};

static const struct flag flags[] = {{
    .name = "plies",
    .type = FLAG_INTEGER,
    .offset = offsetof(struct options, plies),
    .value_name = "N",
    .help = "Solve every position of up to this many plies",
    .preset = "6",
    .min = 0,
    .max = BOOK_MAX_PLIES,
}};

static enum error save(const char *path, struct gravity_book book)
{
    FILE *file = fopen(path, "wb");
    bool whole = file && (book.count == 0 || fwrite(book.entries, sizeof *book.entries, book.count,
                                                    file) == book.count);
    if (!file || fclose(file) != 0 || !whole)
        return FAIL(ERR_INTERNAL, "Could not write %s: %s.", path, strerror(errno));
    return OK;
}

static void report(const struct book_maker *maker)
{
    printf("%zu positions, after %" PRIu64 " nodes\n", book_maker_book(maker).count,
           book_maker_nodes(maker));
    fflush(stdout);
}

static enum error make(struct book_maker *maker, const char *path, int64_t max_plies)
{
    TRY(save(path, book_maker_book(maker))); /* so that a bad path costs no waiting */
    struct mode mode;
    TRY(mode_parse("gravity", &mode));
    struct position start;
    position_start(&start, mode, MARK_X);

    book_maker_add_win(maker, &start);
    printf("The first player's win: ");
    report(maker);
    for (int plies = 0; plies <= max_plies; plies++) {
        book_maker_add_all(maker, &start, plies);
        TRY(save(path, book_maker_book(maker)));
        printf("All of ply %d: ", plies);
        report(maker);
    }
    return OK;
}

static enum error run(const void *given, struct arguments arguments)
{
    const struct options *options = given;
    struct book_maker *maker = book_maker_create(TABLE_MB);
    enum error error = make(maker, arguments.words[0], options->plies);
    book_maker_destroy(maker);
    return error;
}

const struct subcommand cmd_book = {
    .name = "book",
    .summary = "Solve the openings of Connect Four",
    .usage = "FILE",
    .details =
        "It needs 1 GB of memory, and FILE gets the book after every ply. To play with it,\n"
        "copy it to src/search/gravity/book.bin and rebuild.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct options),
    .run = run,
};

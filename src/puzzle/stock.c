/* Reads stock/MODE.tsv. Each line is a puzzle, as stock_write makes it, and they are sorted by id.
 */
#include "puzzle/stock.h"

#include <stdlib.h>
#include <string.h>

#include "base/embed/embedded.h"
#include "base/memory.h"
#include "base/text.h"

extern const struct embedded_folder embedded_puzzles;

static const char no_theme[] = "-";

/* The puzzles of one file. */
struct shelf {
    struct mode mode;
    char *text; /* a copy, cut into fields */
    int start, count;
};

struct stock {
    struct puzzle *puzzles;
    int count;
    size_t shelf_count;
    struct shelf shelves[];
};

void stock_write(const struct puzzle *puzzle, struct buffer *text)
{
    const char *theme = theme_name(puzzle->theme);
    buffer_printf(text, "%s\t%d\t%s\t%d\t%s\n", puzzle->id, puzzle->plies, theme ? theme : no_theme,
                  puzzle->rating, puzzle->moves);
}

static bool read_theme(const char *name, enum theme *theme)
{
    for (*theme = THEME_NONE + 1; *theme < THEME_COUNT; ++*theme)
        if (text_equal(name, theme_name(*theme)))
            return true;
    *theme = THEME_NONE;
    return text_equal(name, no_theme);
}

static bool read_puzzle(char *line, struct mode mode, struct puzzle *puzzle)
{
    const char *id = strsep(&line, "\t");
    const char *plies_text = strsep(&line, "\t");
    const char *theme = strsep(&line, "\t");
    const char *rating_text = strsep(&line, "\t");
    int64_t plies;
    int64_t rating;
    if (!line || !text_to_integer(plies_text, 1, PUZZLE_MAX_PLIES, &plies) ||
        !text_to_integer(rating_text, 0, INT16_MAX, &rating))
        return false;
    *puzzle = (struct puzzle){
        .mode = mode, .first = MARK_X, .moves = line, .plies = (int)plies, .rating = (int)rating};
    return text_copy(puzzle->id, sizeof puzzle->id, id) && read_theme(theme, &puzzle->theme);
}

static bool read_shelf(struct stock *stock, const struct embedded_file *file, struct shelf *shelf)
{
    char name[MODE_NAME_SIZE];
    text_copy(name, sizeof name, file->name);
    name[strcspn(name, ".")] = '\0';
    *shelf =
        (struct shelf){.text = memory_copy_text((const char *)file->bytes), .start = stock->count};
    if (mode_parse(name, &shelf->mode) != OK)
        return false;

    for (const char *end = shelf->text; (end = strchr(end, '\n')); end++)
        shelf->count++;
    stock->count += shelf->count;
    stock->puzzles = memory_resize(stock->puzzles, (size_t)stock->count * sizeof *stock->puzzles);
    char *rest = shelf->text;
    for (int i = shelf->start; i < stock->count; i++)
        if (!read_puzzle(strsep(&rest, "\n"), shelf->mode, &stock->puzzles[i]))
            return false;
    return true;
}

struct stock *stock_create(void)
{
    size_t count = embedded_puzzles.count;
    struct stock *stock = memory_alloc(sizeof *stock + count * sizeof *stock->shelves);
    stock->shelf_count = count;
    for (size_t i = 0; i < count; i++)
        if (!read_shelf(stock, &embedded_puzzles.files[i], &stock->shelves[i]))
            abort(); /* the files are part of the program, and a test reads them */
    return stock;
}

void stock_destroy(struct stock *stock)
{
    for (size_t i = 0; i < stock->shelf_count; i++)
        free(stock->shelves[i].text);
    free(stock->puzzles);
    free(stock);
}

struct puzzle_list stock_all(const struct stock *stock)
{
    return (struct puzzle_list){stock->puzzles, stock->count};
}

struct puzzle_list stock_of_mode(const struct stock *stock, struct mode mode)
{
    for (size_t i = 0; i < stock->shelf_count; i++) {
        const struct shelf *shelf = &stock->shelves[i];
        if (mode_equal(shelf->mode, mode))
            return (struct puzzle_list){&stock->puzzles[shelf->start], shelf->count};
    }
    return (struct puzzle_list){stock->puzzles, 0};
}

static int compare_id(const void *id, const void *puzzle)
{
    return strcmp(id, ((const struct puzzle *)puzzle)->id);
}

const struct puzzle *stock_find(const struct stock *stock, const char *id)
{
    const struct puzzle *found = NULL;
    for (size_t i = 0; i < stock->shelf_count && !found; i++) {
        const struct shelf *shelf = &stock->shelves[i];
        found = bsearch(id, &stock->puzzles[shelf->start], (size_t)shelf->count, sizeof *found,
                        compare_id);
    }
    return found;
}

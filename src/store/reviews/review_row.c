#include "store/reviews/review_row.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* A finding is one line: a letter for its proof, its value, `unseen`, and the cells of its line. */
static const char proof_letters[] = {
    [PROOF_NONE] = 'e', [PROOF_WIN] = 'w', [PROOF_LOSS] = 'l', [PROOF_DRAW] = 'd'};

static void write_cells(const cell_t *cells, int count, struct buffer *text)
{
    for (int i = 0; i < count; i++)
        buffer_printf(text, " %d", cells[i]);
}

void review_row_write_moves(const struct review *review, struct buffer *text)
{
    write_cells(review->game.moves.at, review->game.moves.count, text);
}

void review_row_write_findings(const struct review *review, struct buffer *text)
{
    int last = review->game.moves.count;
    for (int ply = last; ply >= last - review->done; ply--) {
        const struct finding *finding = &review->findings[ply];
        buffer_printf(text, "%c %d %d", proof_letters[finding->worth.proven], finding->worth.value,
                      finding->unseen);
        write_cells(finding->line, finding->line_count, text);
        buffer_add_char(text, '\n');
    }
}

/* Reads a space and a number from `min` to `max`, and moves past them. */
static bool read_number(const char **text, int min, int max, int *number)
{
    if (**text != ' ')
        return false;
    char *end;
    long read = strtol(*text, &end, 10);
    if (end == *text || read < min || read > max)
        return false;
    *text = end;
    *number = (int)read;
    return true;
}

static bool read_game(struct db *db, struct position *game)
{
    struct mode mode;
    enum mark first;
    if (mode_parse(db_read_text(db), &mode) != OK ||
        mark_parse("first", db_read_text(db), &first) != OK)
        return false;

    position_start(game, mode, first);
    const char *text = db_read_text(db);
    for (int cell; read_number(&text, 0, MAX_CELLS - 1, &cell);) {
        if (position_play(game, (cell_t)cell) != OK)
            return false;
    }
    return *text == '\0' && game->moves.count > 0;
}

static bool read_finding(const char **text, struct mode mode, struct finding *finding)
{
    const char *letter = memchr(proof_letters, **text, sizeof proof_letters);
    if (!letter)
        return false;
    ++*text;
    finding->worth.proven = (enum proof)(letter - proof_letters);
    if (!read_number(text, -VALUE_WON, VALUE_WON, &finding->worth.value) ||
        !read_number(text, 0, 2 * VALUE_WON, &finding->unseen))
        return false;
    for (int cell; finding->line_count < REVIEW_LINE_PLIES &&
                   read_number(text, 0, mode_cell_count(mode) - 1, &cell);)
        finding->line[finding->line_count++] = (cell_t)cell;
    return *(*text)++ == '\n';
}

static bool read_progress(struct db *db, struct review *review)
{
    int last = review->game.moves.count;
    review->opening_plies = (int)db_read_int(db);
    review->done = (int)db_read_int(db);
    if (review->opening_plies < 0 || review->done < 0 || review->done > last)
        return false;

    const char *text = db_read_text(db);
    for (int ply = last; review->done > 0 && ply >= last - review->done; ply--) {
        if (!read_finding(&text, review->game.mode, &review->findings[ply]) ||
            (ply < last && review->findings[ply].line_count == 0))
            return false;
    }
    return true;
}

enum error review_row_read(struct db *db, struct review *review)
{
    *review = (struct review){0};
    text_copy(review->id, sizeof review->id, db_read_text(db));
    if (read_game(db, &review->game) && read_progress(db, review))
        return OK;
    return FAIL_BECAUSE(ERR_INTERNAL, CAUSE_UNREADABLE, "The stored review %s cannot be read.",
                        review->id);
}

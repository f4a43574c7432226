/* Each text ends with the command that comes next, so that curl alone can solve a puzzle. */
#include "api/views/view_puzzle.h"
#include "api/views/view_text.h"

static void add_cell(struct mode mode, const char *before, cell_t cell, struct buffer *text)
{
    char name[CELL_NAME_SIZE];
    mode_cell_name(mode, cell, name);
    buffer_printf(text, "%s%s", before, name);
}

static void add_line(struct mode mode, const char *label, const struct cells *line,
                     struct buffer *text)
{
    buffer_add_text(text, label);
    for (int i = 0; i < line->count; i++)
        add_cell(mode, " ", line->at[i], text);
    buffer_add_char(text, '\n');
}

static void add_length(int plies, struct buffer *text)
{
    int moves = view_moves_of(plies);
    buffer_printf(text, "%d move%s", moves, moves == 1 ? "" : "s");
}

/* Asks for the move that follows `position`, whose plies from `start_ply` on are the try so far. */
static void add_task(const struct puzzle *puzzle, const struct position *position, int start_ply,
                     const char *origin, struct buffer *text)
{
    buffer_add_text(text, "Win in ");
    add_length(puzzle->plies - (position->moves.count - start_ply), text);
    buffer_add_text(text, ". Put yours in place of MOVE:\n");
    buffer_printf(text, "curl '%s/api/puzzles/%s/attempts?format=text' -d '{\"moves\": [", origin,
                  puzzle->id);
    for (int ply = start_ply; ply < position->moves.count; ply++) {
        add_cell(puzzle->mode, "\"", position->moves.at[ply], text);
        buffer_add_text(text, "\", ");
    }
    buffer_add_text(text, "\"MOVE\"]}'\n");
}

static void add_next(const struct puzzle *puzzle, const char *origin, struct buffer *text)
{
    char mode[MODE_NAME_SIZE];
    mode_name(puzzle->mode, mode);
    buffer_printf(text, "For another:\ncurl '%s/api/puzzles/next?mode=%s&except=%s&format=text'\n",
                  origin, mode, puzzle->id);
}

static void add_rating(const struct puzzle_try *attempt, struct buffer *text)
{
    const struct progress *progress = &attempt->progress;
    if (attempt->is_rated)
        buffer_printf(text, "Your puzzle rating is %d (%+d), and your streak %d.\n",
                      rating_shown(progress->solver.rating), progress->rating_change,
                      progress->solver.streak);
}

void view_puzzle_text(const struct posed_puzzle *posed, struct buffer *text)
{
    struct position position;
    puzzle_position(posed->puzzle, &position);
    buffer_printf(text, "Puzzle %s, rated %d\n", posed->puzzle->id, posed->rating);
    view_position_text(&position, text);
    add_task(posed->puzzle, &position, position.moves.count, posed->origin, text);
}

static void add_failure(struct mode mode, const struct try_verdict *verdict, struct buffer *text)
{
    if (verdict->failing == FAILING_LOSES) {
        buffer_add_text(text, "Failed: that move loses.\n");
    } else if (verdict->failing == FAILING_DRAWS) {
        buffer_add_text(text, "Failed: that move only draws.\n");
    } else {
        buffer_add_text(text, "Failed: that move forces no win within ");
        add_length(verdict->plies, text);
        buffer_add_text(text, ". It may still win later.\n");
    }
    if (verdict->refutation.count > 0)
        add_line(mode, "The refutation:", &verdict->refutation, text);
}

void view_attempt_text(const struct puzzle_try *attempt, const char *origin, struct buffer *text)
{
    const struct try_verdict *verdict = &attempt->verdict;
    struct position shown = view_position_after(attempt);
    view_position_text(&shown, text);

    if (verdict->status == TRY_SOLVED) {
        buffer_add_text(text, "Solved.\n");
        add_rating(attempt, text);
        add_next(attempt->puzzle, origin, text);
        return;
    }
    if (verdict->status == TRY_FAILED) {
        add_failure(shown.mode, verdict, text);
        add_rating(attempt, text);
        buffer_add_text(text, "You can take it back and try again.\n");
        position_rewind(&shown, shown.moves.count - 1);
    } else {
        buffer_add_text(text, verdict->status == TRY_SLOWER
                                  ? "That wins too, but more slowly, so it is taken back.\n"
                                  : "Right so far.\n");
    }
    add_task(attempt->puzzle, &shown, attempt->start_ply, origin, text);
}

void view_hint_text(const struct puzzle_try *attempt, const char *origin, struct buffer *text)
{
    add_cell(attempt->puzzle->mode, "Try ", attempt->solution.at[0], text);
    buffer_add_text(text, ".\n");
    add_task(attempt->puzzle, &attempt->played, attempt->start_ply, origin, text);
}

void view_solution_text(const struct puzzle_try *attempt, const char *origin, struct buffer *text)
{
    add_line(attempt->puzzle->mode, "The solution:", &attempt->solution, text);
    add_rating(attempt, text);
    buffer_printf(text, "%s/puzzles/%s\n", origin, attempt->puzzle->id);
    add_next(attempt->puzzle, origin, text);
}

#include "api/views/view_puzzle.h"

#include "api/json/json_write.h"
#include "api/views/view_position.h"

cJSON *view_stock(const struct stock *stock, struct puzzle_list listed)
{
    cJSON *view = cJSON_CreateObject();
    cJSON *modes = json_add(view, "modes", cJSON_CreateArray());
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++) {
        int count = stock_of_mode(stock, mode).count;
        if (count == 0)
            continue;
        char name[MODE_NAME_SIZE];
        mode_name(mode, name);
        cJSON *row = cJSON_CreateObject();
        json_add_text(row, "mode", name);
        json_add_int(row, "count", count);
        cJSON_AddItemToArray(modes, row);
    }

    cJSON *puzzles = json_add(view, "puzzles", cJSON_CreateArray());
    for (int i = 0; i < listed.count; i++) {
        cJSON *row = cJSON_CreateObject();
        json_add_text(row, "id", listed.at[i].id);
        json_add_int(row, "plies", listed.at[i].plies);
        cJSON_AddItemToArray(puzzles, row);
    }
    return view;
}

cJSON *view_puzzle(const struct posed_puzzle *posed)
{
    struct position position;
    puzzle_position(posed->puzzle, &position);
    struct buffer url = {0};
    buffer_printf(&url, "%s/puzzles/%s", posed->origin, posed->puzzle->id);

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "id", posed->puzzle->id);
    json_add_text(view, "url", url.data);
    json_add_int(view, "plies", posed->puzzle->plies);
    json_add_int(view, "rating", posed->rating);
    json_add_text(view, "date", posed->date);
    buffer_finish(&url);
    return view_position_with(&position, view);
}

cJSON *view_solver(const struct solver *solver)
{
    cJSON *view = cJSON_CreateObject();
    json_add_int(view, "rating", rating_shown(solver->rating));
    json_add_int(view, "deviation", rating_shown_deviation(solver->rating));
    json_add_bool(view, "provisional", rating_is_provisional(solver->rating));
    json_add_int(view, "tried", solver->tried);
    json_add_int(view, "solved", solver->solved);
    json_add_int(view, "streak", solver->streak);
    json_add_int(view, "best_streak", solver->best_streak);
    json_add_int(view, "days", solver->days);
    return view;
}

cJSON *view_progress(const struct progress *progress)
{
    cJSON *view = cJSON_CreateObject();
    json_add(view, "solver", view_solver(&progress->solver));
    if (!progress->has_first_try) {
        json_add(view, "first_try", cJSON_CreateNull());
        return view;
    }
    cJSON *first = json_add(view, "first_try", cJSON_CreateObject());
    json_add_text(first, "outcome", try_end_names[progress->first_outcome]);
    json_add_int(first, "rating_change", progress->rating_change);
    return view;
}

static cJSON *with_progress(cJSON *view, const struct puzzle_try *attempt)
{
    json_add_bool(view, "rated", attempt->is_rated);
    json_add(view, "progress",
             attempt->has_player ? view_progress(&attempt->progress) : cJSON_CreateNull());
    return view;
}

struct position view_position_after(const struct puzzle_try *attempt)
{
    struct position after = attempt->played;
    if (attempt->verdict.reply != NO_CELL)
        position_play_legal(&after, attempt->verdict.reply);
    if (attempt->verdict.status == TRY_SLOWER)
        position_rewind(&after, after.moves.count - 1);
    return after;
}

/* A slower win ends nothing, so to a client that knows only three statuses the try goes on. */
cJSON *view_attempt(const struct puzzle_try *attempt)
{
    const struct try_verdict *verdict = &attempt->verdict;
    struct mode mode = attempt->puzzle->mode;
    bool is_slower = verdict->status == TRY_SLOWER;
    struct position after = view_position_after(attempt);

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "status", try_status_name(is_slower ? TRY_CONTINUE : verdict->status));
    json_add(view, "reply", view_cell(mode, verdict->reply));
    json_add(view, "refutation",
             verdict->status == TRY_FAILED
                 ? view_cells(mode, verdict->refutation.at, verdict->refutation.count)
                 : cJSON_CreateNull());
    json_add_bool(view, "slower", is_slower);
    json_add_text(view, "failing", failing_name(verdict->failing));
    json_add_int(view, "plies", verdict->plies);
    json_add_text(view, "theme",
                  verdict->status == TRY_SOLVED ? theme_name(attempt->puzzle->theme) : NULL);
    json_add(view, "position", view_position(&after));
    return with_progress(view, attempt);
}

cJSON *view_hint(const struct puzzle_try *attempt)
{
    cJSON *view = cJSON_CreateObject();
    json_add(view, "move", view_cell(attempt->puzzle->mode, attempt->solution.at[0]));
    json_add_text(view, "theme", theme_name(attempt->puzzle->theme));
    return with_progress(view, attempt);
}

cJSON *view_solution(const struct puzzle_try *attempt)
{
    const struct cells *line = &attempt->solution;
    cJSON *view = cJSON_CreateObject();
    json_add(view, "line", view_cells(attempt->puzzle->mode, line->at, line->count));
    json_add_text(view, "theme", theme_name(attempt->puzzle->theme));
    return with_progress(view, attempt);
}

#include "api/views/view_review.h"

#include "api/json/json_write.h"
#include "api/views/view_analysis.h"
#include "api/views/view_position.h"

static const char *const verdict_names[] = {
    [VERDICT_OPENING] = "opening", [VERDICT_BEST] = "best",       [VERDICT_SOUND] = "sound",
    [VERDICT_MISS] = "miss",       [VERDICT_MISTAKE] = "mistake", [VERDICT_BLUNDER] = "blunder",
};

static void add_worth(cJSON *view, struct worth worth)
{
    json_add(view, "value", cJSON_CreateNumber((double)worth.value / VALUE_WON));
    json_add(view, "proven", view_proof(worth.proven));
}

static cJSON *view_finding(struct mode mode, const struct finding *finding)
{
    cJSON *view = cJSON_CreateObject();
    add_worth(view, finding->worth);
    json_add(view, "line", view_cells(mode, finding->line, finding->line_count));
    return view;
}

static cJSON *view_move(const struct review *review, int ply, int turning_point)
{
    static const char *const unknown[] = {"value", "proven", "best", "verdict", "before"};
    const struct position *game = &review->game;
    cJSON *view = cJSON_CreateObject();
    json_add(view, "move", view_cell(game->mode, game->moves.at[ply]));
    json_add_text(view, "mark", mark_name(position_mover(game, ply)));
    if (!review_has_move(review, ply)) {
        for (size_t i = 0; i < COUNT_OF(unknown); i++)
            json_add(view, unknown[i], cJSON_CreateNull());
        return view;
    }
    add_worth(view, review_move_worth(review, ply));
    json_add(view, "best", view_cell(game->mode, review->findings[ply].line[0]));
    json_add_text(view, "verdict", verdict_names[review_verdict(review, ply, turning_point)]);
    json_add(view, "before", view_finding(game->mode, &review->findings[ply]));
    return view;
}

static const char *status_of(const struct stored_review *stored)
{
    if (review_is_finished(&stored->review))
        return "finished";
    return stored->place > 0 ? "waiting" : "running";
}

static cJSON *number_or_null(bool is_known, int number)
{
    return is_known ? cJSON_CreateNumber(number) : cJSON_CreateNull();
}

cJSON *view_review(const struct stored_review *stored, const char *tag)
{
    const struct review *review = &stored->review;
    int total = review->game.moves.count;
    int turning_point = review_turning_point(review);
    char mode[MODE_NAME_SIZE];
    mode_name(review->game.mode, mode);

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "id", review->id);
    json_add_text(view, "tag", tag);
    json_add_text(view, "mode", mode);
    json_add_text(view, "status", status_of(stored));
    json_add(view, "place", number_or_null(stored->place > 0, stored->place));
    json_add_int(view, "done", review->done);
    json_add_int(view, "total", total);
    json_add(view, "turning_point",
             number_or_null(turning_point != NO_TURNING_POINT, turning_point));
    cJSON *moves = json_add(view, "moves", cJSON_CreateArray());
    for (int ply = 0; ply < total; ply++)
        cJSON_AddItemToArray(moves, view_move(review, ply, turning_point));
    json_add(view, "end",
             review->done > 0 ? view_finding(review->game.mode, &review->findings[total])
                              : cJSON_CreateNull());
    return view;
}

cJSON *view_alternative(struct mode mode, const struct alternative *alternative)
{
    cJSON *view = view_finding(mode, &alternative->finding);
    json_add(view, "move", view_cell(mode, alternative->finding.line[0]));
    json_add_text(view, "verdict", verdict_names[alternative->verdict]);
    return view;
}

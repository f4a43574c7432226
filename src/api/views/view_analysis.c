#include "api/views/view_analysis.h"

#include <math.h>

#include "api/views/view_position.h"

cJSON *view_proof(enum proof proof)
{
    static const char *const names[] = {
        [PROOF_WIN] = "win", [PROOF_LOSS] = "loss", [PROOF_DRAW] = "draw"};
    return proof == PROOF_NONE ? cJSON_CreateNull() : cJSON_CreateString(names[proof]);
}

/* To three places. Rounding must not turn an estimate into the 1 or -1 of a proof, nor give -0. */
static double rounded_value(double value, enum proof proven)
{
    long most = proven == PROOF_NONE ? 999 : 1000;
    long thousandths = lround(value * 1000);
    return (double)MAX(-most, MIN(most, thousandths)) / 1000;
}

cJSON *view_analysis(const struct position *position, const struct analysis *analysis)
{
    cJSON *view = cJSON_CreateObject();
    cJSON_AddItemToObject(view, "best", view_cell(position->mode, analysis->best));
    cJSON_AddNumberToObject(view, "value", rounded_value(analysis->value, analysis->proven));
    cJSON_AddItemToObject(view, "proven", view_proof(analysis->proven));
    cJSON_AddItemToObject(view, "line",
                          view_cells(position->mode, analysis->line.at, analysis->line.count));
    cJSON_AddNumberToObject(view, "nodes", (double)analysis->nodes);
    return view;
}

static cJSON *view_variation(struct mode mode, const struct variation *variation)
{
    cJSON *view = cJSON_CreateObject();
    cJSON_AddItemToObject(view, "move", view_cell(mode, variation->line.at[0]));
    cJSON_AddNumberToObject(view, "value", rounded_value(variation->value, variation->proven));
    cJSON_AddItemToObject(view, "proven", view_proof(variation->proven));
    cJSON_AddItemToObject(view, "plies",
                          variation->plies ? cJSON_CreateNumber(variation->plies)
                                           : cJSON_CreateNull());
    cJSON_AddItemToObject(view, "line",
                          view_cells(mode, variation->line.at, variation->line.count));
    return view;
}

void view_add_variations(cJSON *view, struct mode mode, const struct variations *variations)
{
    cJSON *lines = cJSON_AddArrayToObject(view, "lines");
    for (int i = 0; i < variations->count; i++)
        cJSON_AddItemToArray(lines, view_variation(mode, &variations->at[i]));
}

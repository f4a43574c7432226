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
static double rounded_value(const struct analysis *analysis)
{
    long most = analysis->proven == PROOF_NONE ? 999 : 1000;
    long thousandths = lround(analysis->value * 1000);
    return (double)MAX(-most, MIN(most, thousandths)) / 1000;
}

cJSON *view_analysis(const struct position *position, const struct analysis *analysis)
{
    cJSON *view = cJSON_CreateObject();
    cJSON_AddItemToObject(view, "best", view_cell(position->mode, analysis->best));
    cJSON_AddNumberToObject(view, "value", rounded_value(analysis));
    cJSON_AddItemToObject(view, "proven", view_proof(analysis->proven));
    cJSON_AddItemToObject(view, "line",
                          view_cells(position->mode, analysis->line.at, analysis->line.count));
    cJSON_AddNumberToObject(view, "nodes", (double)analysis->nodes);
    return view;
}

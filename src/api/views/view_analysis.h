/* An analysis as JSON, the same for the API and the command line. */
#pragma once

#include <cjson/cJSON.h>

#include "analysis/variations.h"

/* The caller owns the result. */
cJSON *view_analysis(const struct position *position, const struct analysis *analysis);

/* Adds `lines` to the view of an analysis. */
void view_add_variations(cJSON *view, struct mode mode, const struct variations *variations);

/* "win", "loss" or "draw", or null for PROOF_NONE. */
cJSON *view_proof(enum proof proof);

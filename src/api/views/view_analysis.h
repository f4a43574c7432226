/* An analysis as JSON, the same for the API and the command line. */
#pragma once

#include <cjson/cJSON.h>

#include "search/search.h"

/* The caller owns the result. */
cJSON *view_analysis(const struct position *position, const struct analysis *analysis);

/* "win", "loss" or "draw", or null for PROOF_NONE. */
cJSON *view_proof(enum proof proof);

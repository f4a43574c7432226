/* A review as JSON. The caller owns the results. */
#pragma once

#include <cjson/cJSON.h>

#include "review/reviewer.h"
#include "store/reviews/reviews.h"

cJSON *view_review(const struct stored_review *stored, const char *tag);
cJSON *view_alternative(struct mode mode, const struct alternative *alternative);

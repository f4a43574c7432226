/* A review as JSON. The caller owns the result. */
#pragma once

#include <cjson/cJSON.h>

#include "store/reviews/reviews.h"

cJSON *view_review(const struct stored_review *stored, const char *tag);

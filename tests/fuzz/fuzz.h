/* What every fuzz target includes. Beyond not crashing, each asserts what its parser promises. */
#pragma once

#undef NDEBUG
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

/* The target. `text` is the input and a NUL, in memory of just that size, and may be changed. */
static void fuzz(char *text, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    char *text = memcpy(memory_alloc(length + 1), bytes, length);
    error_explain("%s", "");
    fuzz(text, length);
    free(text);
    return 0;
}

/* Whether it failed. If so, it must blame the input, in a sentence that can go into JSON. */
static inline bool is_refused(enum error error)
{
    if (error == OK)
        return false;
    assert(error_status(error) / 100 == 4);
    assert(error_detail()[0] && text_is_utf8(error_detail(), strlen(error_detail())));
    return true;
}

/* Reading one of a fixed list of words. */
#pragma once

#include "base/error.h"

/* Finds `text` among `choices`, in any letter case. Fails with ERR_BAD_REQUEST, naming `what`. */
enum error choice_find(const char *what, const char *text, const char *const *choices, int count,
                       int *choice);

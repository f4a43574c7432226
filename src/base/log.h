/* The log: one line on standard error for each call, from any thread, whatever the text holds. */
#pragma once

#include "base/macros.h"

void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_warning(const char *format, ...) PRINTF_LIKE(1, 2);

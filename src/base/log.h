/* The log: one line on standard error for each call, from any thread, whatever the text holds. */
#pragma once

#include "base/macros.h"

void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_warning(const char *format, ...) PRINTF_LIKE(1, 2);

/*
 * From now on a thread does the writing, so a reader that pauses holds up nobody. Lines that do not
 * fit the buffer are dropped and counted. Call it at most once.
 */
void log_start_thread(void);

/* Waits a second at most for buffered lines to be written. exit() does this; abort() does not. */
void log_flush(void);

/* Another author's engine as a child process, spoken to in lines. It may crash, hang or babble. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/error.h"

enum {
    ENGINE_LINE_SIZE = 1024 /* the rest of a longer line is cut off */
};

/* A zeroed one is not running. Use it from the thread that started it. */
struct engine_process {
    pid_t id;
    int input_fd, output_fd, stop_fd;
    char unread[4 * ENGINE_LINE_SIZE];
    size_t unread_start, unread_end;
};

/* The engine shares this program's standard error. */
enum error engine_process_start(struct engine_process *process, const char *const *command,
                                int stop_fd);

/* Sends `farewell`, waits briefly, and kills the engine with all that it started. */
void engine_process_end(struct engine_process *process, const char *farewell);

/* Never waits. */
enum error engine_process_send(struct engine_process *process, const char *format, ...)
    PRINTF_LIKE(2, 3);

/* Reads the next line that is not empty, without its ending. */
enum error engine_process_read(struct engine_process *process, int64_t deadline_ms,
                               char line[static ENGINE_LINE_SIZE]);

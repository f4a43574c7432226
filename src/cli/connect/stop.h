/* Lets every thread of `noughts connect` notice at once that the program is to stop. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

/*
 * Gives a descriptor that is readable from the first SIGINT or SIGTERM on. Nobody reads it, so it
 * wakes every thread that polls it. Call this before starting a thread.
 */
enum error stop_open(int *stop_fd);

/* Has the same effect as a signal. */
void stop_request(void);

/* Waits until the program is to stop, or the time is up, and returns whether it is. */
bool stop_wait(int stop_fd, int timeout_ms);

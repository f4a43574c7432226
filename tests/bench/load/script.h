/*
 * What each client of the load generator does, a step to a line. N numbers the client's sockets.
 *
 *     connect N
 *     write N TEXT    sends the bytes
 *     say N TEXT      sends a WebSocket message
 *     await N TEXT    drops input up to the end of TEXT
 *     keep N LETTER   keeps the input up to the next quote, for $LETTER in any later text
 *     close N
 *     pause 0 MS      waits for a random time, of MS on average
 *     start, stop     time what lies between them
 *
 * A tab in a text stands for CR LF. A server's frames are not masked, so `await` needs to know
 * neither HTTP nor WebSocket. After a wrong reply it waits in vain, and that fails the run.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"

enum {
    VARIABLE_COUNT = 8,
    VARIABLE_SIZE = 64
};

enum verb {
    STEP_CONNECT,
    STEP_WRITE,
    STEP_SAY,
    STEP_AWAIT,
    STEP_KEEP,
    STEP_CLOSE,
    STEP_PAUSE,
    STEP_START,
    STEP_STOP,
};

struct step {
    enum verb verb;
    int socket;
    char *text;
};

/* A zeroed script is empty. */
struct script {
    struct step *steps;
    size_t count;
};

/* $A to $H. */
struct variables {
    char values[VARIABLE_COUNT][VARIABLE_SIZE];
};

/* Returns false if the line is no step. */
bool script_add(struct script *script, const char *line, int socket_count);
void script_finish(struct script *script);

/* Replaces `bytes` with what a step sends or awaits. */
void step_render(const struct step *step, const struct variables *variables, struct buffer *bytes);

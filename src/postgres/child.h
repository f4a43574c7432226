/* Runs other programs, such as PostgreSQL's. A child is interrupted when this process dies. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"

struct account {
    uid_t user;
    gid_t group;
};

/* A file descriptor of 0 means none. */
struct child_plan {
    const char *const *words;       /* the program's name or path, its arguments, and NULL */
    const char *const *environment; /* NULL for this process's own */
    const struct account *account;  /* to run as, or NULL; only root can change it */
    int input_fd, output_fd;        /* by default, /dev/null */
    int error_fd;                   /* by default, the same as the output */
    int kept_fd;                    /* stays open in the child, under the same number */
};

/*
 * The child gets a session of its own, so that Ctrl-C reaches only this process, which can then
 * stop things in order. Call it from a thread that outlives the child: Linux signals the child when
 * that thread ends, not only when the process does.
 */
enum error child_start(const struct child_plan *plan, pid_t *child);

/* Whether the child ended within the time. If so, its id is no longer valid. */
bool child_wait(pid_t child, int64_t timeout_ms);

/*
 * Runs a child to its end, and returns whether it succeeded. `said` gains what it wrote to its
 * standard error, and to its output unless the plan sends that elsewhere.
 */
bool child_run(const struct child_plan *plan, struct buffer *said);

/* A child whose output is read while it runs. */
struct child_stream {
    pid_t child;
    FILE *output;
    int error_fd; /* a file in memory, so that the child never waits to write to it */
};

enum error child_stream_open(const struct child_plan *plan, struct child_stream *stream);

/* Waits for the child, and returns whether it succeeded. `said` gains its standard error. */
bool child_stream_close(struct child_stream *stream, struct buffer *said);

/* The first line of a PostgreSQL program's output that reports an error, as a bare phrase. */
void child_complaint(const char *said, char *phrase, size_t size);

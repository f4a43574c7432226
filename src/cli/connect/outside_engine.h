/* An engine that plays one game. It is started when needed, and its answers are checked. */
#pragma once

#include "cli/connect/dialect.h"

struct engine_setup {
    const struct dialect *dialect;
    const char *const *command;
    struct mode mode;
    int stop_fd;
};

/* Zero all but the setup. After any failure the process has been ended, so asking again is safe. */
struct outside_engine {
    const struct engine_setup *setup;
    struct conversation conversation;
    int opening_form; /* the next to try */
};

/* Does nothing if it is running. */
enum error outside_engine_start(struct outside_engine *engine);
void outside_engine_end(struct outside_engine *engine);

/* Gives a legal move. The engine must have been started. */
enum error outside_engine_move(struct outside_engine *engine, const struct position *position,
                               const struct time_budget *time, cell_t *cell);

/* False once the engine has failed at Swap2 in every form of the protocol. */
bool outside_engine_may_open(const struct outside_engine *engine);

/* Gives a legal answer to a Swap2 position of no marks, three or five. Likewise. */
enum error outside_engine_open(struct outside_engine *engine, const struct position *position,
                               const struct time_budget *time, struct opening_answer *answer);

/* Has a new engine make one move, to find out early whether it works at all. */
enum error outside_engine_try(const struct engine_setup *setup);

/* The manager's side of an engine protocol. cli/protocol/ has the engine's side of both. */
#pragma once

#include "cli/connect/engine_process.h"
#include "rules/position.h"

struct time_budget {
    int move_ms;         /* what the engine is asked to take */
    int total_ms;        /* what its clock started with, or 0 if there is no total */
    int left_ms;         /* of that total */
    int64_t deadline_ms; /* when it is taken to have hung */
};

/* A running engine, and the moves that it knows of. */
struct conversation {
    struct engine_process process;
    struct cells known;
    bool is_confused; /* its board may differ from `known` */
};

enum {
    OPENING_MAX_MARKS = 3
};

/* The marks that an engine wants to place in a Swap2 opening. None means that it swaps. */
struct opening_answer {
    cell_t cells[OPENING_MAX_MARKS];
    int count;
};

/* A failure's sentence starts with "It", for the engine. None of these checks a move's legality. */
struct dialect {
    const char *name;
    const char *farewell;
    bool is_stateless; /* a new process can take over any position */

    enum error (*greet)(struct conversation *conversation, struct mode mode, int64_t deadline_ms);
    enum error (*ask_move)(struct conversation *conversation, const struct position *position,
                           const struct time_budget *time, cell_t *cell);

    /* The position has no marks, or three, or five. Engines differ in the form that they expect. */
    int opening_forms; /* 0 if the protocol has no Swap2 */
    enum error (*ask_opening)(struct conversation *conversation, const struct position *position,
                              const struct time_budget *time, int form,
                              struct opening_answer *answer);
};

extern const struct dialect dialect_gomocup;
extern const struct dialect dialect_codingame;

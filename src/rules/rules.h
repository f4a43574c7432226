/* The table that describes one set of rules. mode.c lists these tables, and position.c calls them.
 */
#pragma once

#include "rules/position.h"

enum {
    MAX_PRESETS = 2
};

/* A board that has a short name. */
struct preset {
    const char *name;
    const char *title;
    uint8_t width, height, layers, connect;
};

struct rules {
    const char *family; /* it decides how the board is drawn, and which engine plays */
    enum rule rule;     /* which of the family's games this is */
    const char *text;   /* the rules, in a few sentences */
    struct preset presets[MAX_PRESETS];
    const char *sized_name;  /* what precedes "-7x6-4", or NULL if it takes no size */
    const char *sized_title; /* what precedes "4 in a row on 7×6" */

    /* Sets up `position->state`. */
    void (*start)(struct position *position);
    enum mark (*mark_at)(const struct position *position, cell_t cell);

    /* For a game that is not over. `legal` starts empty. */
    void (*legal_moves)(const struct position *position, struct cells *legal);

    /* Makes a legal move, which is already the last of `position->moves`, and judges it. */
    struct outcome (*play)(struct position *position, cell_t cell, enum mark mover);

    /* For a game that ended with ENDING_LINE. `lines` starts empty. */
    void (*winning_lines)(const struct position *position, struct lines *lines);

    /* The rest may be NULL. */

    /* Fails if a rule forbids this empty cell, whose name is given for the sentence. */
    enum error (*check)(const struct position *position, cell_t cell, const char *name);

    /* Why the side to move may not play an empty cell, or FOUL_NONE. */
    enum foul (*foul_at)(const struct position *position, cell_t cell);

    /* Gives a better sentence than "e5 is taken", with error_explain, where there is one. */
    void (*explain_taken)(const struct position *position, cell_t cell, const char *name);

    /* The cell that a bare column letter stands for. */
    cell_t (*column_cell)(const struct position *position, int column);

    /* As position_play_out, where the family has a faster way than listing each turn's moves. */
    enum mark (*play_out)(const struct position *position, struct rng *rng);

    /* As position_sub_boards, position_sends_to and position_fading. */
    void (*sub_boards)(const struct position *position, struct sub_boards *boards);
    bool (*sends_to)(const struct position *position, cell_t move, cell_t *centre);
    void (*fading)(const struct position *position, cell_t fading[static 2]);
};

extern const struct rules rules_ultimate;
extern const struct rules rules_grid;
extern const struct rules rules_gravity;
extern const struct rules rules_misere;
extern const struct rules rules_qubic;
extern const struct rules rules_vanishing;
extern const struct rules rules_exact;
extern const struct rules rules_renju;
extern const struct rules rules_caro;
extern const struct rules rules_ultimate_most;

const struct rules *mode_rules(struct mode mode);

/*
 * Alpha-beta over a line_board, for any game in which each move fills a cell. It leaves a move out
 * only when that move loses at once, so every win or loss that it finds is a proof.
 */
#pragma once

#include "search/budget.h"
#include "search/lines/line_board.h"

enum {
    LINE_MAX_DEPTH = 100,
    LINE_MAX_REACH = 32,
};

struct line_move {
    cell_t cell;
    int16_t rank; /* the higher, the sooner it is tried */
};

struct line_win {
    int plies; /* 0 when there is none */
    cell_t cell;
};

struct line_search;

/* What differs between the games. These calls are cheap next to updating a move's windows. */
struct line_game {
    int weights[WEIGHED_GAPS];

    /* Called once the board is set up. It may be NULL. */
    void (*prepare)(struct line_search *search);

    /* A certain win that needs no alpha-beta. `shortest` asks for the quickest, to be played. */
    struct line_win (*find_win)(struct line_search *search, bool shortest);

    /* Whether the mover faces nothing urgent, so that an estimate means something. */
    bool (*is_quiet)(const struct line_board *board);
    int (*evaluate)(const struct line_board *board);

    /* For a mover who cannot win at once: lists the moves that do not lose at once. */
    int (*list_moves)(const struct line_board *board, struct line_move moves[static MAX_CELLS]);
};

/* How well to play. */
struct line_skill {
    int depth;
    int reach;   /* the forcing moves that it follows beyond its depth */
    int noise;   /* the most that chance adds to a move's estimate */
    double miss; /* as in struct eyesight */
};

struct line_choice {
    cell_t cell;
    int noise;
    int loss; /* its score once it is proven to lose, and 0 until then */
};

struct line_search {
    const struct line_game *game;
    struct line_bucket *table;
    uint8_t generation; /* counts positions, so that old entries give way */
    int history[2][MAX_CELLS];

    struct line_board board;
    struct line_skill skill;
    struct budget budget;

    /* The findings so far. */
    struct line_choice choices[MAX_CELLS]; /* the best first; there is at least one */
    int choice_count;
    int depth;
    int score;
    enum proof proven;
};

void line_search_init(struct line_search *search, const struct line_game *game);
void line_search_finish(struct line_search *search);

/* Sets the position to search. An immediate win or loss is proven at once. */
void line_search_start(struct line_search *search, const struct position *position,
                       struct line_skill skill, uint64_t seed, struct budget budget);

/* Searches deeper, until a proof or the end of `search->budget`. With more budget, it resumes.
 */
void line_search_deepen(struct line_search *search);

/* The findings as an analysis of the position that the search started from. */
void line_search_report(struct line_search *search, const struct position *position,
                        struct analysis *analysis);

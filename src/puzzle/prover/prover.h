/*
 * Proves or disproves that a side can force a win within a number of moves, in Ultimate, gravity,
 * gomoku, renju and Qubic. It has no evaluation and uses nothing from the engines, so tuning them
 * cannot change what it finds.
 */
#pragma once

#include "puzzle/prover/prover_game.h"

#define PROVER_UNLIMITED UINT64_MAX

/* That `side` can force a win with at most `moves` more moves of its own. */
struct claim {
    enum mark side;
    int moves;
    enum reach reach;
};

enum truth {
    TRUTH_UNKNOWN, /* the nodes ran out */
    TRUTH_TRUE,
    TRUTH_FALSE, /* within the claim's reach */
};

struct finding {
    enum truth truth;
    cell_t move; /* the win or the defence that settles it for the side to move, if one was seen */
};

/* One thread's memory for proofs in the games of one mode and one first mover. */
struct prover;

bool prover_knows(struct mode mode);

/* It must know the mode. */
struct prover *prover_create(struct mode mode, enum mark first);
void prover_destroy(struct prover *prover);

const struct prover_game *prover_game_of(const struct prover *prover);

/* From here on it searches exactly as a new one would. This costs next to nothing. */
void prover_forget(struct prover *prover);

/* The nodes that it has searched in all. */
uint64_t prover_nodes(const struct prover *prover);

/* Lets it search so many more nodes, over any number of calls. A new one has no limit. */
void prover_allow(struct prover *prover, uint64_t nodes);

/* Either side may be to move, and the game may be over. */
struct finding prover_test(struct prover *prover, const struct position *position,
                           struct claim claim);

/* The most moves that `side` can still make. The game must not be over. */
int prover_room(struct prover *prover, const struct position *position, enum mark side);

/* Every legal move, the most natural first. The game must not be over. */
void prover_rank(struct prover *prover, const struct position *position, struct cells *moves);

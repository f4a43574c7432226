#include "train/gravity/book_maker.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    TRIAL_TABLE_MB = 1 /* enough for BOOK_EASY_NODES, and quick to clear */
};

/* A book that can grow. */
struct draft {
    uint64_t *entries;
    size_t count, capacity;
};

struct book_maker {
    struct gravity_solver solver; /* keeps its table, so that the proofs share their work */
    struct gravity_solver trial;  /* forgets, to find what a position costs in play */
    struct draft solved;
    struct draft walked; /* the positions that book_maker_add_win has met */
    uint64_t nodes;
};

static struct gravity_book book_of(const struct draft *draft)
{
    return (struct gravity_book){draft->entries, draft->count};
}

static void draft_add(struct draft *draft, const struct position *position,
                      struct solution solution)
{
    if (draft->count == draft->capacity) {
        draft->capacity = 2 * draft->capacity + 1;
        draft->entries = memory_resize(draft->entries, draft->capacity * sizeof *draft->entries);
    }
    uint64_t entry = gravity_book_entry(position, solution);
    size_t place = gravity_book_place(book_of(draft), entry);
    memmove(&draft->entries[place + 1], &draft->entries[place],
            (draft->count++ - place) * sizeof entry);
    draft->entries[place] = entry;
}

struct book_maker *book_maker_create(int table_mb)
{
    struct book_maker *maker = memory_alloc(sizeof *maker);
    gravity_solver_init(&maker->solver, table_mb);
    gravity_solver_init(&maker->trial, TRIAL_TABLE_MB);
    return maker;
}

void book_maker_destroy(struct book_maker *maker)
{
    gravity_solver_finish(&maker->solver);
    gravity_solver_finish(&maker->trial);
    free(maker->solved.entries);
    free(maker->walked.entries);
    free(maker);
}

struct gravity_book book_maker_book(const struct book_maker *maker)
{
    return book_of(&maker->solved);
}

uint64_t book_maker_nodes(const struct book_maker *maker)
{
    return maker->nodes;
}

static struct solution add(struct book_maker *maker, const struct position *position)
{
    struct solution solution = gravity_book_find(book_of(&maker->solved), position);
    if (solution.proven)
        return solution;
    struct budget budget = budget_start(&(struct search_limits){0});
    solution = gravity_solver_solve(&maker->solver, position, &budget);
    maker->nodes += budget.nodes;
    draft_add(&maker->solved, position, solution);
    return solution;
}

static bool is_easy_win(struct book_maker *maker, const struct position *position)
{
    struct budget budget = budget_start(&(struct search_limits){.nodes = BOOK_EASY_NODES});
    gravity_solver_forget(&maker->trial);
    cell_t move = gravity_solver_find_move(&maker->trial, position, GOAL_WIN, &budget);
    maker->nodes += budget.nodes;
    return move != NO_CELL;
}

static struct position after(struct position position, cell_t cell)
{
    position_play_legal(&position, cell);
    return position;
}

void book_maker_add_win(struct book_maker *maker, const struct position *position)
{
    if (gravity_book_find(book_of(&maker->walked), position).proven)
        return;
    const struct solution lost = {PROOF_LOSS, NO_CELL};
    draft_add(&maker->walked, position, lost); /* only its presence counts */

    /* An early position gets an entry anyway, and the engine will play that entry's move. */
    if (position->moves.count > BOOK_MAX_PLIES && is_easy_win(maker, position))
        return;
    struct solution solution = add(maker, position);
    assert(solution.proven == PROOF_WIN);
    struct position next = after(*position, solution.best);
    if (next.outcome.ending != ENDING_NONE)
        return;
    if (!gravity_book_find(book_of(&maker->solved), &next).proven)
        draft_add(&maker->solved, &next, lost);

    struct cells defences;
    position_legal_moves(&next, &defences);
    for (int i = 0; i < defences.count; i++) {
        struct position defended = after(next, defences.at[i]);
        book_maker_add_win(maker, &defended);
    }
}

void book_maker_add_all(struct book_maker *maker, const struct position *position, int plies)
{
    if (position->outcome.ending != ENDING_NONE)
        return;
    if (plies == 0) {
        add(maker, position);
        return;
    }
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        struct position next = after(*position, legal.at[i]);
        book_maker_add_all(maker, &next, plies - 1);
    }
}

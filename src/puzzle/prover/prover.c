/*
 * A depth-first search in which the attacker needs one move that wins and the defender one that
 * holds. A table keeps, for each position with the attacker to move, the fewest moves known to be
 * enough and the most known to be too few.
 */
#include "puzzle/prover/prover.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    TABLE_BITS = 16,
    NEVER = UINT8_MAX,
};

/* Its place in the table gives the other bits of the key. */
struct entry {
    uint64_t check : 64 - TABLE_BITS;
    uint64_t enough : 8;
    uint64_t too_few : 8;
};

struct prover {
    const struct prover_game *game;
    void *board;
    struct cells played; /* on the board */

    uint64_t nodes;
    uint64_t last_node; /* that it may search */

    struct rng salts;
    uint64_t salt[REACH_ALL + 1];     /* mixed into keys, so new ones empty the table */
    cell_t killers[2][MAX_CELLS + 1]; /* the last attack and defence that worked at each ply */
    struct entry table[1 << TABLE_BITS];
};

static const struct prover_game *game_of_mode(struct mode mode)
{
    static const struct {
        const char *mode;
        const struct prover_game *game;
    } games[] = {
        {"ultimate", &prover_game_ultimate}, {"gravity", &prover_game_gravity},
        {"gomoku", &prover_game_windows},    {"renju", &prover_game_windows},
        {"qubic", &prover_game_windows},
    };
    char name[MODE_NAME_SIZE];
    mode_name(mode, name);
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (text_equal(games[i].mode, name))
            return games[i].game;
    return NULL;
}

bool prover_knows(struct mode mode)
{
    return game_of_mode(mode) != NULL;
}

struct prover *prover_create(struct mode mode, enum mark first)
{
    struct prover *prover = memory_alloc(sizeof *prover);
    prover->game = game_of_mode(mode);
    assert(prover->game);
    prover->board = memory_alloc(prover->game->board_size);
    prover->game->start(prover->board, mode, first);
    prover_allow(prover, PROVER_UNLIMITED);
    prover_forget(prover);
    return prover;
}

void prover_destroy(struct prover *prover)
{
    free(prover->board);
    free(prover);
}

const struct prover_game *prover_game_of(const struct prover *prover)
{
    return prover->game;
}

/* The bits that choose an entry stay the same, and so does which positions displace each other. */
void prover_forget(struct prover *prover)
{
    for (uint64_t reach = 0; reach <= REACH_ALL; reach++)
        prover->salt[reach] = rng_next(&prover->salts) << TABLE_BITS | reach;
    memset(prover->killers, 0xff, sizeof prover->killers);
}

uint64_t prover_nodes(const struct prover *prover)
{
    return prover->nodes;
}

void prover_allow(struct prover *prover, uint64_t nodes)
{
    prover->last_node = prover->nodes + MIN(nodes, PROVER_UNLIMITED - prover->nodes);
}

static bool is_spent(const struct prover *prover)
{
    return prover->nodes >= prover->last_node;
}

static bool play(struct prover *prover, cell_t cell)
{
    if (!prover->game->play(prover->board, cell))
        return false;
    prover->played.at[prover->played.count++] = cell;
    return true;
}

static void undo(struct prover *prover)
{
    prover->game->undo(prover->board, prover->played.at[--prover->played.count]);
}

static void go_to(struct prover *prover, const struct position *position)
{
    assert(position->outcome.ending == ENDING_NONE);
    const struct cells *moves = &position->moves;
    int shared = 0;
    while (shared < MIN(moves->count, prover->played.count) &&
           moves->at[shared] == prover->played.at[shared])
        shared++;
    while (prover->played.count > shared)
        undo(prover);
    for (int ply = shared; ply < moves->count; ply++)
        play(prover, moves->at[ply]);
}

/* Removes the best move that is left. Most searches need only one, so the list is not sorted. */
static cell_t take_best(struct scored_move *list, int *count, cell_t killer)
{
    int best = 0;
    for (int i = 0; i < *count && list[best].cell != killer; i++)
        if (list[i].cell == killer || list[i].score > list[best].score)
            best = i;
    cell_t cell = list[best].cell;
    list[best] = list[--*count];
    return cell;
}

static bool attacker_wins(struct prover *prover, int moves, enum reach reach);
static bool defender_holds(struct prover *prover, int moves, enum reach reach);

enum role {
    ATTACKER,
    DEFENDER
};

/* The first listed move that works for the side to move, or NO_CELL. */
static cell_t find_move(struct prover *prover, enum role role, struct scored_move *list, int count,
                        int moves, enum reach reach)
{
    cell_t *killer = &prover->killers[role][prover->played.count];
    while (count > 0 && !is_spent(prover)) {
        cell_t cell = take_best(list, &count, *killer);
        if (!play(prover, cell))
            continue;
        prover->nodes++;
        bool works = role == ATTACKER ? !defender_holds(prover, moves - 1, reach)
                                      : !attacker_wins(prover, moves, reach);
        undo(prover);
        if (works)
            return *killer = cell;
    }
    return NO_CELL;
}

/* Once the nodes have run out, what this and attacker_wins return means nothing. */
static bool defender_holds(struct prover *prover, int moves, enum reach reach)
{
    if (prover->game->wins_at_once(prover->board))
        return true;
    struct scored_move list[MAX_CELLS];
    int count = prover->game->defences(prover->board, moves, reach, list);
    return count == DEFENCE_NOT_NEEDED ||
           find_move(prover, DEFENDER, list, count, moves, reach) != NO_CELL;
}

static cell_t find_attack(struct prover *prover, int moves, enum reach reach)
{
    struct scored_move list[MAX_CELLS];
    int count = prover->game->attacks(prover->board, moves, reach, list);
    return find_move(prover, ATTACKER, list, count, moves, reach);
}

/* A narrower search finds most wins and costs far less, unless few moves are left. */
static bool starts_narrower(const struct prover *prover, int moves, enum reach reach)
{
    return moves > 3 && reach > prover->game->least_reach;
}

static struct entry recall(const struct entry *slot, uint64_t key)
{
    if (slot->check == key >> TABLE_BITS)
        return *slot;
    return (struct entry){.check = key >> TABLE_BITS, .enough = NEVER};
}

static bool attacker_wins(struct prover *prover, int moves, enum reach reach)
{
    if (prover->game->wins_at_once(prover->board))
        return true;
    moves = MIN(moves, (prover->game->room(prover->board) + 1) / 2);
    if (moves <= 1)
        return false;

    uint64_t key = prover->game->key(prover->board) ^ prover->salt[reach];
    struct entry *slot = &prover->table[key % COUNT_OF(prover->table)];
    struct entry known = recall(slot, key);
    if (moves >= known.enough || moves <= known.too_few)
        return moves >= known.enough;

    bool wins =
        (starts_narrower(prover, moves, reach) && attacker_wins(prover, moves, reach - 1)) ||
        find_attack(prover, moves, reach) != NO_CELL;
    if (wins)
        known.enough = (uint8_t)moves;
    else
        known.too_few = (uint8_t)moves;
    if (!is_spent(prover))
        *slot = known;
    return wins;
}

static cell_t winning_cell(const struct position *position)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        struct position after = *position;
        position_play_legal(&after, legal.at[i]);
        if (after.outcome.winner == position_turn(position))
            return legal.at[i];
    }
    return NO_CELL;
}

static struct finding test_attack(struct prover *prover, struct claim claim)
{
    cell_t move = NO_CELL;
    for (enum reach reach = prover->game->least_reach;
         claim.moves > 1 && reach <= claim.reach && move == NO_CELL; reach++)
        move = find_attack(prover, claim.moves, reach);
    return (struct finding){move == NO_CELL ? TRUTH_FALSE : TRUTH_TRUE, move};
}

/* Whatever the reach, the last move need not have been a threat. */
static struct finding test_defence(struct prover *prover, struct claim claim)
{
    struct scored_move list[MAX_CELLS];
    int count = prover->game->defences(prover->board, claim.moves, REACH_ALL, list);
    if (count == DEFENCE_NOT_NEEDED)
        return (struct finding){TRUTH_FALSE, NO_CELL};
    cell_t move = find_move(prover, DEFENDER, list, count, claim.moves, claim.reach);
    return (struct finding){move == NO_CELL ? TRUTH_TRUE : TRUTH_FALSE, move};
}

struct finding prover_test(struct prover *prover, const struct position *position,
                           struct claim claim)
{
    if (position->outcome.ending != ENDING_NONE || claim.moves < 1) {
        bool has_won = position->outcome.winner == claim.side;
        return (struct finding){has_won ? TRUTH_TRUE : TRUTH_FALSE, NO_CELL};
    }
    go_to(prover, position);
    claim.reach = MAX(claim.reach, prover->game->least_reach);
    bool attacks = position_turn(position) == claim.side;
    if (prover->game->wins_at_once(prover->board))
        return (struct finding){attacks ? TRUTH_TRUE : TRUTH_FALSE, winning_cell(position)};
    struct finding finding = attacks ? test_attack(prover, claim) : test_defence(prover, claim);
    return is_spent(prover) ? (struct finding){TRUTH_UNKNOWN, NO_CELL} : finding;
}

int prover_room(struct prover *prover, const struct position *position, enum mark side)
{
    go_to(prover, position);
    return (prover->game->room(prover->board) + (position_turn(position) == side)) / 2;
}

static int compare_moves(const void *a, const void *b)
{
    const struct scored_move *one = a;
    const struct scored_move *other = b;
    return one->score != other->score ? other->score - one->score : one->cell - other->cell;
}

void prover_rank(struct prover *prover, const struct position *position, struct cells *moves)
{
    go_to(prover, position);
    position_legal_moves(position, moves);
    struct scored_move list[MAX_CELLS];
    for (int i = 0; i < moves->count; i++) {
        int appeal = prover->game->appeal(prover->board, moves->at[i]);
        list[i] = (struct scored_move){moves->at[i], (int16_t)MIN(appeal, INT16_MAX)};
    }
    qsort(list, (size_t)moves->count, sizeof *list, compare_moves);
    for (int i = 0; i < moves->count; i++)
        moves->at[i] = list[i].cell;
}

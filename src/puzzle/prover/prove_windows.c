/*
 * Gomoku, renju and Qubic, for the prover. A threat is an open window with one gap. A fork is a
 * cell whose mark would make two threats with different gaps, and so win in two moves.
 *
 * On a crowded board renju's first mover can be forced to harm itself, or have no legal move, which
 * is a draw. So the shortcuts that count on it having a move to spare check that it has.
 */
#include "puzzle/prover/prover_game.h"

#include <string.h>

#include "puzzle/prover/windows.h"
#include "rules/renju.h"

static void start(void *board, struct mode mode, enum mark first)
{
    windows_start(board, mode, first);
}

static bool is_foul(const struct windows *board, cell_t cell)
{
    return renju_foul(&board->grid, cell, board->limited) != FOUL_NONE;
}

static bool play(void *memory, cell_t cell)
{
    struct windows *board = memory;
    if (board->turn == board->limited && is_foul(board, cell))
        return false;
    windows_play(board, cell);
    return true;
}

static void undo(void *board, cell_t cell)
{
    windows_undo(board, cell);
}

static uint64_t key(const void *memory)
{
    return ((const struct windows *)memory)->key;
}

static int room(const void *memory)
{
    const struct windows *board = memory;
    return board->cell_count - board->ply;
}

static bool wins_at_once(const void *memory)
{
    const struct windows *board = memory;
    return windows_any(board, board->turn, 1);
}

/*
 * Whether the limited side might have two threes through a cell, apart from one direction. Whether
 * a three counts can turn on a distant mark of either side, so this errs towards yes.
 */
static bool may_be_double_three(const struct windows *board, cell_t cell, int except_direction)
{
    unsigned directions = 0;
    const struct window_list *through = &board->through[cell];
    for (int i = 0; i < through->count; i++) {
        int window = through->at[i];
        if (!board->closers[board->limited][window] && board->gaps[board->limited][window] == 3 &&
            board->at[window].direction != except_direction)
            directions |= 1U << board->at[window].direction;
    }
    return directions & (directions - 1);
}

/* Whether the limited side's mark here would join none of its others, and so make no foul. */
static bool is_idle(const struct windows *board, cell_t cell)
{
    const struct window_list *through = &board->through[cell];
    for (int i = 0; i < through->count; i++)
        if (board->gaps[board->limited][through->at[i]] < board->length &&
            board->gaps[mark_other(board->limited)][through->at[i]] == board->length)
            return false;
    return true;
}

/* Of three idle cells, one is still there, and legal, after a move of each side. */
static bool is_cramped(const struct windows *board, enum mark side)
{
    if (side != board->limited)
        return false;
    int idle = 0;
    for (int cell = 0; cell < board->cell_count && idle < 3; cell++)
        idle += board->grid.at[cell] == MARK_NONE && is_idle(board, (cell_t)cell);
    return idle < 3;
}

static bool has_only_fouls(const struct windows *board)
{
    for (int cell = 0; cell < board->cell_count; cell++)
        if (board->grid.at[cell] == MARK_NONE && !is_foul(board, (cell_t)cell))
            return false;
    return true;
}

/* What a side that has no threat could do with two moves. */
struct forks {
    bool may_win; /* if false, it surely cannot win in two */
    bool is_sure; /* it has a fork that only a mark on one of `stops`, or a threat, can prevent */
    int stop_count;
    uint8_t stops[3];
};

/* A fork is stopped on its own cell or on either gap, and a defence must stop every fork. */
static void add_fork(struct forks *forks, const uint8_t cells[static 3])
{
    if (!forks->is_sure) {
        *forks = (struct forks){true, true, 3, {cells[0], cells[1], cells[2]}};
        return;
    }
    for (int i = forks->stop_count - 1; i >= 0; i--)
        if (!memchr(cells, forks->stops[i], 3))
            forks->stops[i] = forks->stops[--forks->stop_count];
}

static struct forks find_forks(const struct windows *board, enum mark side)
{
    struct forks forks = {0};
    const struct window *windows[MAX_WINDOWS];
    int count = windows_list(board, side, 2, windows);
    uint8_t partners[MAX_WINDOW_CELLS]; /* the gap that a mark here would leave, or UINT8_MAX */
    memset(partners, UINT8_MAX, sizeof partners);
    for (int i = 0; i < count; i++) {
        uint8_t gaps[WINDOW_MAX_LENGTH] = {0};
        windows_gaps(board, windows[i], gaps);
        for (int end = 0; end < 2; end++) {
            uint8_t cell = gaps[end];
            uint8_t gap = gaps[!end];
            if (partners[cell] != UINT8_MAX && partners[cell] != gap) {
                forks.may_win = true;
                if (side != board->limited ||
                    !(may_be_double_three(board, cell, windows[i]->direction) ||
                      is_foul(board, cell)))
                    add_fork(&forks, (uint8_t[]){cell, gap, partners[cell]});
            }
            partners[cell] = gap;
            /* One threat is enough if blocking it is a foul. */
            if (mark_other(side) == board->limited && !forks.may_win)
                forks.may_win = may_be_double_three(board, gap, -1) || is_foul(board, gap);
        }
    }
    return forks;
}

/* The moves of a list as it is gathered. A cell is on it once it has a score. */
struct gathering {
    const struct windows *board;
    struct scored_move *list;
    int count;
    uint8_t places[MAX_WINDOW_CELLS]; /* in the list, from 1 */
};

static void gather(struct gathering *moves, cell_t cell, int score)
{
    if (!moves->places[cell]) {
        moves->list[moves->count++] = (struct scored_move){cell, 0};
        moves->places[cell] = (uint8_t)moves->count;
    }
    struct scored_move *move = &moves->list[moves->places[cell] - 1];
    move->score = (int16_t)(move->score + score);
}

static void gather_gaps(struct gathering *moves, enum mark side, int gap_count, int score)
{
    const struct window *windows[MAX_WINDOWS];
    int count = windows_list(moves->board, side, gap_count, windows);
    for (int i = 0; i < count; i++) {
        uint8_t gaps[WINDOW_MAX_LENGTH] = {0};
        windows_gaps(moves->board, windows[i], gaps);
        for (int gap = 0; gap < gap_count; gap++)
            gather(moves, gaps[gap], score);
    }
}

static int appeal(const void *memory, cell_t cell)
{
    static const int own[WINDOW_MAX_LENGTH + 1] = {0, 12000, 30, 8, 2, 0};
    static const int other[WINDOW_MAX_LENGTH + 1] = {0, 1500, 40, 8, 2, 0};
    const struct windows *board = memory;
    const struct window_list *through = &board->through[cell];
    int score = 0;
    for (int i = 0; i < through->count; i++)
        for (enum mark side = MARK_X; side <= MARK_O; side++)
            if (!board->closers[side][through->at[i]])
                score += (side == board->turn ? own : other)[board->gaps[side][through->at[i]]];
    return score;
}

/* Against a threat there is one move, and against two there is none. */
static int list_block(struct gathering *moves)
{
    gather_gaps(moves, mark_other(moves->board->turn), 1, 0);
    return moves->count == 1;
}

static int list_answers(struct gathering *moves, const struct forks *forks, int threat_score)
{
    for (int i = 0; i < forks->stop_count; i++)
        gather(moves, forks->stops[i], appeal(moves->board, forks->stops[i]));
    gather_gaps(moves, moves->board->turn, 2, threat_score);
    return moves->count;
}

static int list_rest(struct gathering *moves)
{
    for (int cell = 0; cell < moves->board->cell_count; cell++)
        if (moves->board->grid.at[cell] == MARK_NONE && !moves->places[cell])
            moves->list[moves->count++] = (struct scored_move){(cell_t)cell, 0};
    return moves->count;
}

static int attacks(const void *memory, int moves, enum reach reach, struct scored_move *list)
{
    const struct windows *board = memory;
    enum mark side = board->turn;
    struct gathering found = {.board = board, .list = list};
    if (windows_any(board, mark_other(side), 1))
        return list_block(&found);
    if (moves == 2 || reach == REACH_DIRECT) {
        gather_gaps(&found, side, 2, 1);
        return found.count;
    }
    struct forks danger = find_forks(board, mark_other(side));
    if (danger.is_sure)
        return list_answers(&found, &danger, 500);

    gather_gaps(&found, side, 2, 12);
    gather_gaps(&found, side, 3, 4);
    /* Any other move adds nothing to what the side can do with the two moves after it. */
    if (reach == REACH_THREATS ||
        (moves == 3 && !find_forks(board, side).may_win && !is_cramped(board, mark_other(side))))
        return found.count;
    return list_rest(&found);
}

static int defences(const void *memory, int moves, enum reach reach, struct scored_move *list)
{
    const struct windows *board = memory;
    enum mark attacker = mark_other(board->turn);
    bool is_threatened = windows_any(board, attacker, 1);
    if (!is_threatened && (moves == 1 || reach == REACH_DIRECT || room(board) == 0))
        return DEFENCE_NOT_NEEDED;
    bool cramped = is_cramped(board, board->turn);
    if (cramped && has_only_fouls(board))
        return DEFENCE_NOT_NEEDED;
    struct gathering found = {.board = board, .list = list};
    if (is_threatened)
        return list_block(&found);

    /* A threat comes first, as it uses up one of the attacker's moves and leaves it no choice. */
    struct forks danger = find_forks(board, attacker);
    if (danger.is_sure && !cramped)
        return list_answers(&found, &danger, reach == REACH_ALL ? 500 : 0);
    if (!danger.may_win && ((moves == 2 && !cramped) || reach == REACH_THREATS))
        return DEFENCE_NOT_NEEDED;
    gather_gaps(&found, board->turn, 2, 60);
    gather_gaps(&found, board->turn, 3, 5);
    gather_gaps(&found, attacker, 2, 12);
    gather_gaps(&found, attacker, 3, 4);
    return list_rest(&found);
}

const struct prover_game prover_game_windows = {
    .least_reach = REACH_DIRECT,
    .effort = 20000,
    .board_size = sizeof(struct windows),
    .start = start,
    .play = play,
    .undo = undo,
    .key = key,
    .room = room,
    .wins_at_once = wins_at_once,
    .attacks = attacks,
    .defences = defences,
    .appeal = appeal,
};

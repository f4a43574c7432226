/* Gravity on 7×6, for the prover. A column is seven bits from the bottom, and the last stays clear.
 */
#include "puzzle/prover/prover_game.h"

enum {
    WIDTH = 7,
    HEIGHT = 6,
    STRIDE = HEIGHT + 1,
};

static const uint64_t bottom_row = 0x40810204081;
static const uint64_t all_cells = 0x40810204081 * ((1 << HEIGHT) - 1);

struct frame {
    uint64_t own, other;           /* the marks of the side to move, and its opponent's */
    uint64_t own_wins, other_wins; /* the cells that would give each four in a row */
};

struct board {
    int ply;
    struct frame frames[WIDTH * HEIGHT + 1];
};

static uint64_t bit_of(cell_t cell)
{
    return 1ULL << (cell % WIDTH * STRIDE + cell / WIDTH);
}

static inline uint64_t completions_along(uint64_t marks, int step)
{
    uint64_t two_before = marks << step & marks << 2 * step;
    uint64_t two_after = marks >> step & marks >> 2 * step;
    return (two_before & (marks << 3 * step | marks >> step)) |
           (two_after & (marks >> 3 * step | marks << step));
}

static uint64_t completions(uint64_t marks)
{
    return all_cells &
           ((marks << 1 & marks << 2 & marks << 3) | completions_along(marks, STRIDE - 1) |
            completions_along(marks, STRIDE) | completions_along(marks, STRIDE + 1));
}

static const struct frame *now(const void *memory)
{
    const struct board *board = memory;
    return &board->frames[board->ply];
}

static uint64_t playable(const struct frame *frame)
{
    return ((frame->own | frame->other) + bottom_row) & all_cells;
}

static void start(void *memory, struct mode mode, enum mark first)
{
    (void)memory, (void)mode, (void)first;
}

static bool play(void *memory, cell_t cell)
{
    struct board *board = memory;
    const struct frame *frame = now(board);
    uint64_t marks = frame->own | bit_of(cell);
    board->frames[++board->ply] =
        (struct frame){frame->other, marks, frame->other_wins, completions(marks)};
    return true;
}

static void undo(void *memory, cell_t cell)
{
    (void)cell;
    ((struct board *)memory)->ply--;
}

/* No two positions have the same sum, and scrambling it loses nothing. */
static uint64_t key(const void *board)
{
    const struct frame *frame = now(board);
    return rng_next(&(struct rng){frame->own + (frame->own | frame->other)});
}

static int room(const void *memory)
{
    return WIDTH * HEIGHT - ((const struct board *)memory)->ply;
}

static bool wins_at_once(const void *board)
{
    return now(board)->own_wins & playable(now(board));
}

/* The moves after which the opponent cannot win at once. */
static uint64_t safe_moves(const struct frame *frame)
{
    uint64_t moves = playable(frame);
    uint64_t blocks = moves & frame->other_wins;
    if (blocks & (blocks - 1))
        return 0;
    return (blocks ? blocks : moves) & ~(frame->other_wins >> 1);
}

/* Central moves that make threats come first, and those that give one away last. */
static int promise(const struct frame *frame, uint64_t move)
{
    static const int8_t centrality[WIDTH] = {0, 1, 2, 3, 2, 1, 0};
    int score = centrality[__builtin_ctzll(move) / STRIDE] - (move << 1 & frame->own_wins ? 6 : 0);
    uint64_t threats = completions(frame->own | move) & ~(frame->own | frame->other | move);
    for (; threats; threats &= threats - 1)
        score += 4;
    return score;
}

static int list_moves(const struct frame *frame, struct scored_move *list)
{
    int count = 0;
    for (uint64_t left = safe_moves(frame); left; left &= left - 1) {
        int bit = __builtin_ctzll(left);
        list[count++] = (struct scored_move){(cell_t)(bit % STRIDE * WIDTH + bit / STRIDE),
                                             (int16_t)promise(frame, left & -left)};
    }
    return count;
}

static int attacks(const void *board, int moves, enum reach reach, struct scored_move *list)
{
    (void)moves, (void)reach;
    return list_moves(now(board), list);
}

static int defences(const void *board, int moves, enum reach reach, struct scored_move *list)
{
    (void)reach;
    if (room(board) == 0 || (moves == 1 && safe_moves(now(board))))
        return DEFENCE_NOT_NEEDED;
    return list_moves(now(board), list);
}

static int appeal(const void *board, cell_t cell)
{
    const struct frame *frame = now(board);
    uint64_t move = bit_of(cell);
    return promise(frame, move) + (move & frame->own_wins ? 400 : 0) +
           (move & frame->other_wins ? 200 : 0) + (move & safe_moves(frame) ? 100 : 0);
}

const struct prover_game prover_game_gravity = {
    .least_reach = REACH_ALL,
    .effort = 120000,
    .board_size = sizeof(struct board),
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

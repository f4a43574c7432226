/* Ultimate, for the prover. A search ends where the attacker lacks more marks than it has moves. */
#include "puzzle/prover/prover_game.h"

enum {
    HOPELESS = 64 /* as a count of marks: more than a side can ever make */
};

struct frame {
    struct ultimate game;
    uint64_t key;                      /* of the marks */
    uint8_t lacks[2][ULTIMATE_BOARDS]; /* the fewest more marks that would win each board */
    uint16_t nearly_won[2];            /* the boards where that is 1 */
    int room;                          /* the empty squares of the open boards */
};

struct board {
    int ply;
    struct frame frames[ULTIMATE_CELLS + 1];
};

static const struct frame *now(const void *memory)
{
    const struct board *board = memory;
    return &board->frames[board->ply];
}

static uint8_t marks_lacking(const struct ultimate *game, unsigned side, unsigned board)
{
    if (game->closed >> board & 1)
        return game->won[side] >> board & 1 ? 0 : HOPELESS;
    unsigned own = game->marks[side][board];
    unsigned empty = ultimate_empty_squares(game, board);
    if (ultimate_completions(own) & empty)
        return 1;
    if (ultimate_completions(empty) & own)
        return 2;
    return ultimate_has_line(empty) ? 3 : HOPELESS;
}

static void start(void *memory, struct mode mode, enum mark first)
{
    (void)mode;
    struct frame *frame = ((struct board *)memory)->frames;
    frame->game = ultimate_start(first);
    frame->room = ULTIMATE_CELLS;
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++)
        frame->lacks[MARK_X][board] = frame->lacks[MARK_O][board] = 3;
}

/* Which marks closed a board makes no difference, so the key forgets them. */
static uint64_t board_key(const struct ultimate *game, unsigned board)
{
    uint64_t state = (uint64_t)game->marks[MARK_X][board] << 9 | game->marks[MARK_O][board];
    if (game->closed >> board & 1)
        state = 1 << 18 | (game->won[MARK_X] >> board & 1) << 1 | (game->won[MARK_O] >> board & 1);
    return rng_next(&(struct rng){state << 4 | board});
}

static bool play(void *memory, cell_t cell)
{
    struct board *stack = memory;
    struct frame *frame = &stack->frames[++stack->ply];
    *frame = frame[-1];
    struct ultimate *game = &frame->game;
    ultimate_move_t move = ultimate_move_at(cell);
    unsigned board = ultimate_board_of(move);

    ultimate_play(game, move);
    frame->key ^= board_key(&frame[-1].game, board) ^ board_key(game, board);
    frame->room--;
    if (game->closed >> board & 1)
        frame->room -= (int)ultimate_size(ultimate_empty_squares(game, board));
    for (unsigned side = 0; side < 2; side++) {
        frame->lacks[side][board] = marks_lacking(game, side, board);
        frame->nearly_won[side] &= ~(1U << board);
        frame->nearly_won[side] |= (unsigned)(frame->lacks[side][board] == 1) << board;
    }
    return true;
}

static void undo(void *memory, cell_t cell)
{
    (void)cell;
    ((struct board *)memory)->ply--;
}

static uint64_t key(const void *board)
{
    const struct ultimate *game = &now(board)->game;
    return now(board)->key ^ rng_next(&(struct rng){1 << 24 | game->target << 1 | game->turn});
}

static int room(const void *board)
{
    return now(board)->room;
}

/* The boards in which one mark would win the game. */
static unsigned deciding_boards(const struct frame *frame, unsigned side)
{
    return frame->nearly_won[side] & ultimate_completions(frame->game.won[side]);
}

static bool wins_at_once(const void *board)
{
    const struct frame *frame = now(board);
    return deciding_boards(frame, frame->game.turn) & ultimate_playable(&frame->game);
}

/* Whether `side` could complete a line of boards with `moves` more marks. */
static bool has_time(const struct frame *frame, unsigned side, int moves)
{
    static const uint8_t lines[ULTIMATE_LINES][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                                     {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    const uint8_t *lacks = frame->lacks[side];
    for (int i = 0; i < ULTIMATE_LINES; i++)
        if (lacks[lines[i][0]] + lacks[lines[i][1]] + lacks[lines[i][2]] <= moves)
            return true;
    return false;
}

/* What the move does in its own board, less what the opponent can do where it is sent. */
static int promise(const struct frame *frame, ultimate_move_t move)
{
    const struct ultimate *game = &frame->game;
    unsigned side = game->turn;
    unsigned board = ultimate_board_of(move);
    unsigned square = ultimate_square_of(move);
    unsigned own = game->marks[side][board] | 1U << square;
    bool takes = ultimate_has_line(own);

    int score = takes ? 12 : 0;
    if (!takes && frame->lacks[side][board] > 1)
        score += ultimate_completions(own) & ultimate_empty_squares(game, board) ? 4 : 0;
    score += ultimate_completions(game->marks[!side][board]) >> square & 1 ? 3 : 0;

    unsigned closed = game->closed | (unsigned)takes << board;
    bool is_free = closed >> square & 1;
    unsigned targets = is_free ? ULTIMATE_ALL ^ closed : 1U << square;
    score -= is_free ? 10 : (int)ultimate_size(ultimate_empty_squares(game, square));
    score -= frame->nearly_won[!side] & targets ? 6 : 0;
    return score - (deciding_boards(frame, !side) & targets ? 100 : 0);
}

static int list_moves(const struct frame *frame, struct scored_move *list)
{
    ultimate_move_t moves[ULTIMATE_CELLS];
    int count = ultimate_moves(&frame->game, moves);
    for (int i = 0; i < count; i++)
        list[i] =
            (struct scored_move){ultimate_cell_of(moves[i]), (int16_t)promise(frame, moves[i])};
    return count;
}

static int attacks(const void *board, int moves, enum reach reach, struct scored_move *list)
{
    (void)reach;
    const struct frame *frame = now(board);
    return has_time(frame, frame->game.turn, moves) ? list_moves(frame, list) : 0;
}

/* In a drawn game every line is hopeless. */
static int defences(const void *board, int moves, enum reach reach, struct scored_move *list)
{
    (void)reach;
    const struct frame *frame = now(board);
    if (!has_time(frame, !frame->game.turn, MIN(moves, frame->room / 2)))
        return DEFENCE_NOT_NEEDED;
    return list_moves(frame, list);
}

static int appeal(const void *board, cell_t cell)
{
    struct ultimate after = now(board)->game;
    ultimate_play(&after, ultimate_move_at(cell));
    return promise(now(board), ultimate_move_at(cell)) + (ultimate_is_won(&after) ? 1000 : 0);
}

const struct prover_game prover_game_ultimate = {
    .least_reach = REACH_ALL,
    .effort = 100000,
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

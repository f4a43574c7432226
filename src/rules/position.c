#include "rules/position.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "rules/rules.h"

enum {
    QUOTED_LENGTH = 20 /* of a bad move, in the sentence that refuses it */
};

const char *ending_name(enum ending ending)
{
    static const char *const names[] = {
        [ENDING_LINE] = "line",
        [ENDING_NO_MOVES] = "no_moves",
        [ENDING_REPETITION] = "repetition",
        [ENDING_MOVE_LIMIT] = "move_limit",
        [ENDING_MOST_BOARDS] = "most_boards",
        [ENDING_RESIGN] = "resign",
        [ENDING_TIMEOUT] = "timeout",
        [ENDING_AGREEMENT] = "agreement",
    };
    return names[ending];
}

static const struct {
    const char *name;
    const char *phrase;
} foul_words[] = {
    [FOUL_OVERLINE] = {"overline", "an overline"},
    [FOUL_DOUBLE_FOUR] = {"double_four", "a double four"},
    [FOUL_DOUBLE_THREE] = {"double_three", "a double three"},
};

const char *foul_name(enum foul foul)
{
    return foul_words[foul].name;
}

const char *foul_phrase(enum foul foul)
{
    return foul_words[foul].phrase;
}

void position_start(struct position *position, struct mode mode, enum mark first)
{
    *position = (struct position){.mode = mode, .first = first, .outcome.winner = MARK_NONE};
    mode_rules(mode)->start(position);
}

/* The row that all of `text` names, from 0, or -1. */
static int read_row(const char *text, const char *end)
{
    if (end - text < 1 || end - text > 2 || *text == '0')
        return -1;
    int row = 0;
    for (; text < end; text++) {
        if (!isdigit((unsigned char)*text))
            return -1;
        row = row * 10 + *text - '0';
    }
    return row - 1;
}

/* The cell that all of `text` names, or NO_CELL. */
static cell_t read_cell(const struct position *position, const char *text, const char *end)
{
    const struct mode mode = position->mode;
    int layer = 0;
    if (mode.layers > 1) {
        if (end - text < 2 || text[1] != ':')
            return NO_CELL;
        layer = text[0] - '1';
        text += 2;
    }
    int column = text < end ? tolower((unsigned char)*text++) - 'a' : -1;
    if (layer < 0 || layer >= mode.layers || column < 0 || column >= mode.width)
        return NO_CELL;
    if (text == end && mode_rules(mode)->column_cell)
        return mode_rules(mode)->column_cell(position, column);
    int row = read_row(text, end);
    if (row < 0 || row >= mode.height)
        return NO_CELL;
    return (cell_t)((layer * mode.height + row) * mode.width + column);
}

static enum error parse_span(const struct position *position, const char *text, const char *end,
                             cell_t *cell)
{
    cell_t found = read_cell(position, text, end);
    if (found != NO_CELL) {
        *cell = found;
        return OK;
    }
    char first[CELL_NAME_SIZE];
    char last[CELL_NAME_SIZE];
    mode_cell_name(position->mode, 0, first);
    mode_cell_name(position->mode, (cell_t)(mode_cell_count(position->mode) - 1), last);
    return FAIL(ERR_BAD_CELL, "\"%.*s\" is not a cell of this board, which runs from %s to %s.",
                (int)MIN(end - text, QUOTED_LENGTH), text, first, last);
}

enum error position_parse_move(const struct position *position, const char *text, cell_t *cell)
{
    while (isspace((unsigned char)*text))
        text++;
    const char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    return parse_span(position, text, end, cell);
}

enum error position_read(struct position *position, struct mode mode, enum mark first,
                         const char *moves)
{
    static const char separators[] = " ,\t\r\n";
    position_start(position, mode, first);
    for (moves += strspn(moves, separators); *moves; moves += strspn(moves, separators)) {
        const char *end = moves + strcspn(moves, separators);
        cell_t cell = NO_CELL;
        enum error error = parse_span(position, moves, end, &cell);
        if (error == OK)
            error = position_play(position, cell);
        if (error != OK)
            return FAIL_AT(error, PARAMS(param_number("move", position->moves.count + 1)),
                           "Move %d (%.*s): %s", position->moves.count + 1,
                           (int)MIN(end - moves, QUOTED_LENGTH), moves, error_detail());
        moves = end;
    }
    return OK;
}

static enum error check_move(const struct position *position, cell_t cell)
{
    if (position->outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "The game is already over.");
    if (cell >= mode_cell_count(position->mode))
        return FAIL(ERR_BAD_CELL, "This board has no cell number %d.", cell);

    const struct rules *rules = mode_rules(position->mode);
    char name[CELL_NAME_SIZE];
    mode_cell_name(position->mode, cell, name);
    if (rules->mark_at(position, cell) == MARK_NONE)
        return rules->check ? rules->check(position, cell, name) : OK;

    error_explain("%s is already taken.", name);
    if (rules->explain_taken)
        rules->explain_taken(position, cell, name);
    return ERR_CELL_TAKEN;
}

void position_play_legal(struct position *position, cell_t cell)
{
    enum mark mover = position_turn(position);
    position->moves.at[position->moves.count++] = cell;
    position->outcome = mode_rules(position->mode)->play(position, cell, mover);
}

enum error position_play(struct position *position, cell_t cell)
{
    TRY(check_move(position, cell));
    position_play_legal(position, cell);
    return OK;
}

void position_rewind(struct position *position, int ply)
{
    const struct cells moves = position->moves;
    position_start(position, position->mode, position->first);
    for (int i = 0; i < MIN(ply, moves.count); i++)
        position_play_legal(position, moves.at[i]);
}

enum mark position_mark_at(const struct position *position, cell_t cell)
{
    return mode_rules(position->mode)->mark_at(position, cell);
}

void position_legal_moves(const struct position *position, struct cells *legal)
{
    legal->count = 0;
    if (position->outcome.ending == ENDING_NONE)
        mode_rules(position->mode)->legal_moves(position, legal);
}

void position_winning_lines(const struct position *position, struct lines *lines)
{
    lines->count = 0;
    if (position->outcome.ending == ENDING_LINE)
        mode_rules(position->mode)->winning_lines(position, lines);
}

void position_play_random(struct position *position, struct rng *rng)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    assert(legal.count > 0);
    position_play_legal(position, legal.at[rng_below(rng, (uint32_t)legal.count)]);
}

enum mark position_play_out(const struct position *position, struct rng *rng)
{
    const struct rules *rules = mode_rules(position->mode);
    if (rules->play_out)
        return rules->play_out(position, rng);
    struct position game = *position;
    while (game.outcome.ending == ENDING_NONE)
        position_play_random(&game, rng);
    return game.outcome.winner;
}

uint64_t position_perft(const struct position *position, int depth)
{
    if (depth == 0)
        return 1;
    struct cells legal;
    position_legal_moves(position, &legal);
    if (depth == 1)
        return (uint64_t)legal.count;
    uint64_t count = 0;
    for (int i = 0; i < legal.count; i++) {
        struct position next = *position;
        position_play_legal(&next, legal.at[i]);
        count += position_perft(&next, depth - 1);
    }
    return count;
}

bool position_sub_boards(const struct position *position, struct sub_boards *boards)
{
    const struct rules *rules = mode_rules(position->mode);
    if (!rules->sub_boards)
        return false;
    *boards = (struct sub_boards){0};
    rules->sub_boards(position, boards);
    return true;
}

bool position_sends_to(const struct position *position, cell_t move, cell_t *centre)
{
    const struct rules *rules = mode_rules(position->mode);
    return rules->sends_to && rules->sends_to(position, move, centre);
}

bool position_fouls(const struct position *position, struct fouls *fouls)
{
    const struct rules *rules = mode_rules(position->mode);
    fouls->cells.count = 0;
    if (!rules->foul_at)
        return false;
    int cells = position->outcome.ending == ENDING_NONE ? mode_cell_count(position->mode) : 0;
    for (int cell = 0; cell < cells; cell++) {
        if (rules->mark_at(position, (cell_t)cell) != MARK_NONE)
            continue;
        enum foul foul = rules->foul_at(position, (cell_t)cell);
        if (foul != FOUL_NONE) {
            fouls->reasons[fouls->cells.count] = foul;
            fouls->cells.at[fouls->cells.count++] = (cell_t)cell;
        }
    }
    return true;
}

bool position_fading(const struct position *position, cell_t fading[static 2])
{
    const struct rules *rules = mode_rules(position->mode);
    if (!rules->fading)
        return false;
    rules->fading(position, fading);
    return true;
}

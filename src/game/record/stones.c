#include "game/record/stones.h"

#include <stdio.h>
#include <string.h>

#include "game/record/readings.h"
#include "game/record/record_parts.h"

enum {
    USUAL_SIDE = 15,
    GO_SIDE = 19,
};

enum error stones_add(struct stones *stones, struct stone stone)
{
    if (stones->count == MAX_CELLS)
        return FAIL(ERR_BAD_RECORD, "There are more moves than any board has cells.");
    stones->at[stones->count++] = stone;
    return OK;
}

struct stone stones_from_cell(struct mode mode, cell_t cell)
{
    return (struct stone){.column = cell % mode.width, .row = mode.height - 1 - cell / mode.width};
}

static enum error play_stone(struct stone stone, bool is_last, struct record *record)
{
    struct position *position = &record->position;
    struct mode mode = position->mode;
    if (stone.column < 0 || stone.column >= mode.width || stone.row < 0 || stone.row >= mode.height)
        return record_blame_move(position, "off the board",
                                 FAIL(ERR_BAD_CELL, "A board of %dx%d has no column %d, row %d.",
                                      mode.width, mode.height, stone.column + 1, stone.row + 1));

    cell_t cell = (cell_t)((mode.height - 1 - stone.row) * mode.width + stone.column);
    char name[CELL_NAME_SIZE];
    mode_cell_name(mode, cell, name);
    enum error error = position_play(position, cell);
    if (error != ERR_FORBIDDEN_MOVE || !is_last)
        return record_blame_move(position, name, error);

    /* Other programs let such a move be played, and end the game there. */
    record_note(record, "foul", PARAMS(param_text("cell", name)),
                "The last move, %s, is forbidden under renju and loses. It was left out.", name);
    return OK;
}

static enum error play(const void *source, enum notation notation, struct record *record)
{
    (void)notation;
    const struct stones *stones = source;
    for (int i = 0; i < stones->count; i++)
        TRY(record_blame_line(stones->at[i].line,
                              play_stone(stones->at[i], i + 1 == stones->count, record)));
    return OK;
}

static int smallest_usual_side(const struct stones *stones)
{
    int needed = 0;
    for (int i = 0; i < stones->count; i++)
        needed = MAX(needed, 1 + MAX(stones->at[i].column, stones->at[i].row));
    if (needed <= USUAL_SIDE)
        return USUAL_SIDE;
    return needed <= GO_SIDE ? GO_SIDE : MAX_SIDE;
}

static enum error find_board(const struct stones *stones, const struct mode *asked,
                             struct record *record, struct mode *board)
{
    int width = stones->width;
    int height = stones->height;
    if (asked && width != 0 && (width != asked->width || height != asked->height))
        return FAIL_BECAUSE(ERR_BAD_RECORD, "other_mode",
                            "The board is %dx%d, but a mode of %dx%d was asked for.", width, height,
                            asked->width, asked->height);
    if (asked) {
        *board = *asked;
        return OK;
    }
    if (width == 0) {
        width = height = smallest_usual_side(stones);
        record_note(record, "size_guessed", PARAMS(param_number("size", width)),
                    "The record gives no size, so the board was taken to be %dx%d.", width, height);
    }
    char name[2 * MODE_NAME_SIZE];
    snprintf(name, sizeof name, "grid-%dx%d-5", width, height);
    return mode_parse(name, board);
}

static void list_candidates(const struct stones *stones, struct record_hints hints,
                            struct mode board, struct candidates *candidates)
{
    struct candidate candidate = {.reading = {stones->notation, board}};
    struct mode *mode = &candidate.reading.mode;
    if (hints.mode) {
        candidates_add(candidates, candidate);
        candidates->mode_is_given = true;
        return;
    }
    if (stones->has_rule && mode_with_rule(board, stones->rule, mode) == OK) {
        candidates_add(candidates, candidate);
        candidates->mode_is_given = stones->rule_is_stated;
    }
    if (candidates->mode_is_given)
        return;
    if (hints.preferred && mode_with_rule(board, mode_rule(*hints.preferred), mode) == OK)
        candidates_add(candidates, candidate);
    *mode = board;
    candidates_add_rules(candidates, candidate);
}

static void copy_tags(const struct stones *stones, struct record *record)
{
    const struct position *position = &record->position;
    struct record_tags *tags = &record->tags;
    for (int side = 0; side < 2; side++)
        memcpy(tags->players[position_mover(position, side)], stones->players[side],
               RECORD_TAG_SIZE);
    if (!stones->has_result)
        return;

    enum mark winner = stones->winner < 0 ? MARK_NONE : position_mover(position, stones->winner);
    tags->has_result = true;
    tags->result = (struct outcome){stones->ending, winner};
    if (position->outcome.ending != ENDING_NONE && position->outcome.winner != winner)
        record_note(record, "other_result", NULL,
                    "The record gives another result than the one that its moves end in.");
}

enum error stones_read(const struct stones *stones, struct record_hints hints,
                       struct record *record)
{
    if (hints.mode && !notation_fits(stones->notation, *hints.mode))
        return record_blame_line(1, FAIL_BECAUSE(ERR_BAD_RECORD, "other_mode",
                                                 "The record is of five in a row, but another "
                                                 "mode was asked for."));
    struct mode board;
    TRY(record_blame_line(MAX(1, stones->size_line),
                          find_board(stones, hints.mode, record, &board)));
    struct candidates candidates = {0};
    list_candidates(stones, hints, board, &candidates);
    record->position.first = hints.first == MARK_NONE ? stones->first : hints.first;
    TRY(readings_choose(&candidates, play, stones, record));

    if (stones->rule_is_stated && stones->rule != mode_rule(record->position.mode)) {
        const char *rule = record_rule_name(stones->rule);
        record_note(record, "other_rule", PARAMS(param_text("rule", rule)),
                    "The record names the rule %s, but was read under another.", rule);
    }
    copy_tags(stones, record);
    return OK;
}

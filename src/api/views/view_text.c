#include "api/views/view_text.h"

#include <ctype.h>
#include <inttypes.h>

#include "game/timing.h"

static char letter_of(enum mark mark)
{
    return (char)toupper(mark_name(mark)[0]);
}

/* `game` is NULL for a position alone. */
static void add_side(const struct game *game, enum mark mark, struct buffer *text)
{
    buffer_add_char(text, letter_of(mark));
    if (game)
        buffer_printf(text, " (%s)", game_side_name(game, mark));
}

static void add_standing(const struct game *game, struct outcome result, enum mark turn,
                         struct buffer *text)
{
    static const char *const causes[] = {
        [ENDING_LINE] = "",
        [ENDING_NO_MOVES] = ": no move is left",
        [ENDING_REPETITION] = " by repetition",
        [ENDING_MOVE_LIMIT] = " by the limit on moves",
        [ENDING_MOST_BOARDS] = " with more boards",
        [ENDING_RESIGN] = " by resignation",
        [ENDING_TIMEOUT] = " on time",
        [ENDING_AGREEMENT] = " by agreement",
    };
    if (result.ending == ENDING_NONE) {
        add_side(game, turn, text);
        buffer_add_text(text, " to move.");
    } else if (result.winner == MARK_NONE) {
        buffer_printf(text, "A draw%s.", causes[result.ending]);
    } else {
        add_side(game, result.winner, text);
        buffer_printf(text, " wins%s.", causes[result.ending]);
    }
}

static void add_opening_step(const struct game *game, struct buffer *text)
{
    add_side(game, game_turn(game), text);
    if (game_choice_count(game) > 0)
        buffer_printf(text, " to choose %s.",
                      game_choice_count(game) == CHOICE_COUNT ? "x, o or more" : "x or o");
    else
        buffer_printf(text, " to place an %c for the opening.",
                      letter_of(position_turn(&game->position)));
}

void view_game_status(const struct game *game, struct buffer *text)
{
    if (game->status == STATUS_WAITING)
        buffer_add_text(text, "Waiting for a second player.");
    else if (game->status == STATUS_ABORTED)
        buffer_add_text(text, "The game was aborted.");
    else if (game->status == STATUS_PLAYING && opening_is_under_way(game->opening))
        add_opening_step(game, text);
    else
        add_standing(game, game->result, game_turn(game), text);
}

static void add_title(struct mode mode, struct buffer *text)
{
    char title[MODE_TITLE_SIZE];
    mode_title(mode, title);
    buffer_printf(text, "%s\n", title);
}

static void add_board(const struct position *position, struct buffer *text)
{
    buffer_add_char(text, '\n');
    position_draw(position, text);
    buffer_add_char(text, '\n');

    int ply = position->moves.count;
    if (ply > 0) {
        char cell[CELL_NAME_SIZE];
        mode_cell_name(position->mode, position->moves.at[ply - 1], cell);
        buffer_printf(text, "%c played %s.\n", letter_of(position_mover(position, ply - 1)), cell);
    }
}

void view_position_text(const struct position *position, struct buffer *text)
{
    add_title(position->mode, text);
    add_board(position, text);
    add_standing(NULL, position->outcome, position_turn(position), text);
    buffer_add_char(text, '\n');
}

static void add_seat(const struct game *game, enum mark mark, struct buffer *text)
{
    bool is_free = game->players[mark].id == 0;
    buffer_printf(text, "%c  %s", letter_of(mark), is_free ? "(free)" : game_side_name(game, mark));

    if (timing_has_clock(&game->terms.clock)) {
        int64_t seconds = (timing_left_ms(game, mark) + SECOND_MS - 1) / SECOND_MS;
        buffer_printf(text, "  %" PRId64 ":%02d:%02d", seconds / 3600, (int)(seconds / 60 % 60),
                      (int)(seconds % 60));
    }
    const struct rating_change *rating = &game->ratings[mark];
    if (rating->after != 0)
        buffer_printf(text, "  %d (%+d)", rating->after, rating->after - rating->before);
    buffer_add_char(text, '\n');
}

void view_game_text(const struct game *game, const char *origin, struct buffer *text)
{
    add_title(game->terms.mode, text);
    add_seat(game, MARK_X, text);
    add_seat(game, MARK_O, text);
    add_board(&game->position, text);
    view_game_status(game, text);
    buffer_add_char(text, '\n');

    for (int offer = 0; offer < OFFER_COUNT; offer++) {
        if (game->offers[offer] != MARK_NONE)
            buffer_printf(text, "%c offers a %s.\n", letter_of(game->offers[offer]),
                          offer_names[offer]);
    }
    buffer_printf(text, "%s/g/%s\n", origin, game->id);
    if (game->rematch[0])
        buffer_printf(text, "The rematch is at %s/g/%s\n", origin, game->rematch);
}

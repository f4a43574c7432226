#include "api/site/previews.h"

#include <string.h>

#include "api/views/view_puzzle.h"
#include "base/text.h"

/* A mode's name without its size: "renju", or "exact" for exact-9x9-4. */
static const char *kind_of(struct arena *arena, struct mode mode)
{
    char name[MODE_NAME_SIZE];
    mode_name(mode, name);
    size_t size_at = strcspn(name, "0123456789");
    return arena_printf(arena, "%.*s", (int)(name[size_at] ? size_at - 1 : size_at), name);
}

static const char *rules_of(const struct catalogue *catalogue, struct arena *arena,
                            struct mode mode)
{
    const char *key = arena_printf(arena, "modes.html.rules.%s", kind_of(arena, mode));
    if (!catalogue_find(catalogue, key))
        key = arena_printf(arena, "modes.html.rules.%s", mode_family(mode));
    return catalogue_say(catalogue, arena, key, NULL);
}

static const char *title_of(const struct catalogue *catalogue, struct arena *arena,
                            struct mode mode)
{
    char name[MODE_NAME_SIZE];
    mode_name(mode, name);
    const char *title = catalogue_find(catalogue, arena_printf(arena, "modes.title.%s", name));
    if (title)
        return title;
    return catalogue_say(catalogue, arena,
                         arena_printf(arena, "modes.sized.%s", kind_of(arena, mode)),
                         ARGUMENTS({"width", arena_printf(arena, "%d", mode.width)},
                                   {"height", arena_printf(arena, "%d", mode.height)},
                                   {"connect", arena_printf(arena, "%d", mode.connect)}));
}

/* The server's own names are stored in English. */
static const char *name_of(const struct catalogue *catalogue, struct arena *arena,
                           const struct game *game, enum mark mark)
{
    const struct player *player = &game->players[mark];
    const char *name = game_side_name(game, mark);
    if (text_equal(name, NAME_OF_DELETED))
        return catalogue_say(catalogue, arena, "terms.deleted_player", NULL);
    if (player->bot_level == 0)
        return name;
    return catalogue_say(catalogue, arena, "terms.bot",
                         ARGUMENTS({"level", arena_printf(arena, "%d", player->bot_level)}));
}

static const char *state_of(const struct catalogue *catalogue, struct arena *arena,
                            const struct game *game)
{
    if (game->status == STATUS_ABORTED)
        return catalogue_say(catalogue, arena, "preview.aborted", NULL);
    if (game->status != STATUS_FINISHED)
        return catalogue_say(catalogue, arena, "preview.to_move",
                             ARGUMENTS({"name", name_of(catalogue, arena, game, game_turn(game))}));
    if (game->result.winner == MARK_NONE)
        return catalogue_say(catalogue, arena, "preview.drawn", NULL);

    const char *key = "preview.won";
    if (game->result.ending == ENDING_RESIGN)
        key = "preview.won_by_resignation";
    else if (game->result.ending == ENDING_TIMEOUT)
        key = "preview.won_on_time";
    return catalogue_say(catalogue, arena, key,
                         ARGUMENTS({"name", name_of(catalogue, arena, game, game->result.winner)}));
}

struct site_values preview_game(const struct catalogue *catalogue, struct arena *arena,
                                const struct game *game)
{
    const char *x = name_of(catalogue, arena, game, MARK_X);
    const char *o = name_of(catalogue, arena, game, MARK_O);
    const char *mode = title_of(catalogue, arena, game->terms.mode);

    if (game->status == STATUS_WAITING) {
        return (struct site_values){
            .title = catalogue_say(catalogue, arena, "preview.invitation",
                                   ARGUMENTS({"host", x[0] ? x : o}, {"mode", mode})),
            .description = rules_of(catalogue, arena, game->terms.mode),
        };
    }
    struct site_values values = {.title = mode, .description = state_of(catalogue, arena, game)};
    if (x[0] && o[0])
        values.title = catalogue_say(catalogue, arena, "preview.match",
                                     ARGUMENTS({"x", x}, {"o", o}, {"mode", mode}));
    return values;
}

struct site_values preview_puzzle(const struct catalogue *catalogue, struct arena *arena,
                                  const struct puzzle *puzzle)
{
    if (!puzzle) {
        return (struct site_values){
            .title = catalogue_say(catalogue, arena, "preview.puzzles", NULL),
            .description = catalogue_say(catalogue, arena, "preview.puzzles_pitch", NULL),
        };
    }
    const char *mode = title_of(catalogue, arena, puzzle->mode);
    const char *moves = arena_printf(arena, "%d", view_moves_of(puzzle->plies));
    return (struct site_values){
        .title = catalogue_say(catalogue, arena, "preview.puzzle",
                               ARGUMENTS({"mode", mode}, {"moves", moves})),
        .description = catalogue_say(catalogue, arena, "preview.puzzle_pitch", NULL),
    };
}

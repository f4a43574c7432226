#include "game/game.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

const char *const opponent_names[OPPONENT_COUNT] = {"link", "local", "anyone", "bot"};
const char *const status_names[STATUS_COUNT] = {"waiting", "playing", "finished", "aborted"};
const char *const offer_names[OFFER_COUNT] = {"draw", "takeback", "rematch"};
const char *const offer_outcome_names[OFFER_OUTCOME_COUNT] = {"unanswered", "accepted", "declined",
                                                              "withdrawn"};
const char *const abort_reason_names[ABORT_REASON_COUNT] = {
    "unknown", "cancelled", "declined", "nobody_joined",
    "no_move", "deleted",   "banned",   "restarted"};

void game_update_player(struct game *game, const struct player *player)
{
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        if (game->players[mark].id != player->id)
            continue;
        game->players[mark] = *player;
        if (player->deleted)
            game->labels[mark][0] = '\0';
    }
    if (game->invitee.id == player->id)
        game->invitee = *player;
    if (player_has_departed(player) && game_is_open(game))
        game->timing.check_at_ms = game->as_of.now_ms;
}

bool game_label(struct game *game, const char *const labels[static 2])
{
    bool changed = false;
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        if (labels[mark] && !text_equal(labels[mark], game->labels[mark])) {
            text_copy(game->labels[mark], sizeof game->labels[mark], labels[mark]);
            changed = true;
        }
    }
    return changed;
}

static void swap_bytes(void *pair, size_t half)
{
    char *bytes = pair;
    for (size_t i = 0; i < half; i++) {
        char first = bytes[i];
        bytes[i] = bytes[half + i];
        bytes[half + i] = first;
    }
}

#define SWAP_PAIR(pair) swap_bytes(pair, sizeof(pair)[0])

void game_choose(struct game *game, enum opening_choice choice)
{
    opening_choose(&game->opening, choice);
    if (!opening_has_swapped(game->opening, &game->position))
        return;
    SWAP_PAIR(game->players);
    SWAP_PAIR(game->labels);
    SWAP_PAIR(game->seats);
    SWAP_PAIR(game->ratings);
    SWAP_PAIR(game->reactions);
    SWAP_PAIR(game->timing.left_ms);
    SWAP_PAIR(game->earlier.wins);
}

bool game_id_is_valid(const char *id)
{
    size_t length = 0;
    while (isalnum((unsigned char)id[length]))
        length++;
    return length == GAME_ID_SIZE - 1 && id[length] == '\0';
}

bool game_is_open(const struct game *game)
{
    return game->status == STATUS_WAITING || game->status == STATUS_PLAYING;
}

bool game_is_seeking(const struct game *game)
{
    return game->status == STATUS_WAITING && game->terms.opponent == OPPONENT_ANYONE;
}

bool game_is_challenge(const struct game *game)
{
    return game->status == STATUS_WAITING && game->invitee.id != 0;
}

bool game_is_in_tournament(const struct game *game)
{
    return game->tournament[0] != '\0';
}

enum error game_check_playing(const struct game *game)
{
    if (game->status == STATUS_WAITING)
        return FAIL(ERR_NOT_STARTED, "The game is still waiting for a second player.");
    if (game->status == STATUS_ABORTED)
        return FAIL(ERR_GAME_OVER, "The game was aborted.");
    if (game->status == STATUS_FINISHED)
        return FAIL(ERR_GAME_OVER, "The game has finished.");
    return OK;
}

bool game_both_have_moved(const struct game *game)
{
    return game->position.moves.count >= game->terms.start_ply + 2 &&
           !opening_awaits_second_player(game->opening);
}

bool game_can_abort(const struct game *game)
{
    if (game_is_in_tournament(game))
        return false;
    return game_is_open(game) &&
           (!game_both_have_moved(game) || game->terms.opponent == OPPONENT_LOCAL);
}

enum mark game_turn(const struct game *game)
{
    return game->status == STATUS_PLAYING ? opening_seat_to_act(game->opening, &game->position)
                                          : MARK_NONE;
}

int game_choice_count(const struct game *game)
{
    return game->status == STATUS_PLAYING ? opening_choice_count(game->opening, &game->position)
                                          : 0;
}

enum mark game_side_of(const struct game *game, int64_t player_id)
{
    bool is_x = player_id != 0 && game->players[MARK_X].id == player_id;
    bool is_o = player_id != 0 && game->players[MARK_O].id == player_id;
    if (is_x && is_o)
        return opening_seat_to_act(game->opening, &game->position);
    if (is_x || is_o)
        return is_x ? MARK_X : MARK_O;
    return MARK_NONE;
}

bool game_awaits_bot(const struct game *game)
{
    enum mark turn = game_turn(game);
    return turn != MARK_NONE && game->players[turn].bot_level != 0;
}

uint64_t game_moves_hash(const struct game *game)
{
    const struct cells *moves = &game->position.moves;
    uint64_t hash = text_hash(moves->at, (size_t)moves->count * sizeof moves->at[0]);
    return (hash ^ text_hash(&game->opening, sizeof game->opening)) | 1;
}

const char *game_side_name(const struct game *game, enum mark mark)
{
    return game->labels[mark][0] ? game->labels[mark] : game->players[mark].name;
}

struct series game_series(const struct game *game)
{
    struct series series = game->earlier;
    if (game->status != STATUS_FINISHED)
        return series;
    if (game->result.winner == MARK_NONE)
        series.draws++;
    else
        series.wins[game->result.winner]++;
    return series;
}

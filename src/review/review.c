#include "review/review.h"

#include <string.h>

#include "base/secrets/secret.h"

enum {
    LOSING = -300 /* a side at or below this value stands to lose */
};

static const char id_alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";

static void make_id(struct review *review)
{
    const struct position *game = &review->game;
    char mode[MODE_NAME_SIZE];
    mode_name(game->mode, mode);
    struct buffer key = {0};
    buffer_printf(&key, "%s %s %d", mode, mark_name(game->first), review->opening_plies);
    for (int ply = 0; ply < game->moves.count; ply++)
        buffer_printf(&key, " %d", game->moves.at[ply]);

    struct token_hash hash = secret_hash(buffer_text(&key));
    for (int i = 0; i < REVIEW_ID_SIZE - 1; i++)
        review->id[i] = id_alphabet[hash.bytes[i] % (sizeof id_alphabet - 1)];
    buffer_finish(&key);
}

enum error review_start(struct review *review, const struct position *game, int opening_plies)
{
    if (game->moves.count == 0)
        return FAIL(ERR_BAD_REQUEST, "There is no move to review.");
    int most = game->moves.count - (game->outcome.winner == MARK_NONE ? 0 : 2);
    *review = (struct review){.game = *game, .opening_plies = MIN(opening_plies, most)};
    make_id(review);
    return OK;
}

bool review_id_is_valid(const char *id)
{
    return strlen(id) == REVIEW_ID_SIZE - 1 && strspn(id, id_alphabet) == REVIEW_ID_SIZE - 1;
}

bool review_is_finished(const struct review *review)
{
    return review->done == review->game.moves.count;
}

bool review_has_move(const struct review *review, int ply)
{
    return ply >= review->game.moves.count - review->done;
}

struct worth worth_reversed(struct worth worth)
{
    static const enum proof reverse[] = {
        [PROOF_WIN] = PROOF_LOSS, [PROOF_LOSS] = PROOF_WIN, [PROOF_DRAW] = PROOF_DRAW};
    return (struct worth){-worth.value, reverse[worth.proven]};
}

static bool played_best(const struct review *review, int ply)
{
    return review->findings[ply].line[0] == review->game.moves.at[ply];
}

struct worth review_worth_of(const struct review *review, int ply, cell_t move, struct worth after)
{
    const struct finding *before = &review->findings[ply];
    struct worth played = worth_reversed(after);
    bool is_settled = before->worth.proven && before->line[0] == move;
    return is_settled || played.value > before->worth.value ? before->worth : played;
}

struct worth review_move_worth(const struct review *review, int ply)
{
    return review_worth_of(review, ply, review->game.moves.at[ply],
                           review->findings[ply + 1].worth);
}

static int drop_to(const struct finding *before, struct worth played)
{
    return before->worth.value - (played.proven ? 0 : before->unseen) - played.value;
}

static int drop_of(const struct review *review, int ply)
{
    return drop_to(&review->findings[ply], review_move_worth(review, ply));
}

/*
 * In a game that was lost by force from its start no move cost anything. Then it is the last that
 * was not the best defence, or else the first.
 */
int review_turning_point(const struct review *review)
{
    const struct position *game = &review->game;
    if (!review_is_finished(review) || game->outcome.winner == MARK_NONE)
        return NO_TURNING_POINT;

    int point = NO_TURNING_POINT;
    int last = game->moves.count - 1;
    last -= position_mover(game, last) == game->outcome.winner;
    for (int ply = last; ply >= review->opening_plies; ply -= 2) {
        if (point == NO_TURNING_POINT || played_best(review, point) ||
            drop_of(review, ply) > drop_of(review, point))
            point = ply;
        if (review->findings[ply].worth.value > LOSING && !played_best(review, point))
            break;
    }
    return point;
}

/* For a move that is not the best. */
static enum move_verdict verdict_on(const struct finding *before, struct worth played, bool decides)
{
    int drop = drop_to(before, played);
    if (drop < MISTAKE_DROP && !decides)
        return VERDICT_SOUND;
    if (before->worth.proven == PROOF_WIN && !decides && played.value > LOSING)
        return VERDICT_MISS;
    return drop < BLUNDER_DROP ? VERDICT_MISTAKE : VERDICT_BLUNDER;
}

enum move_verdict review_verdict(const struct review *review, int ply, int turning_point)
{
    if (ply < review->opening_plies)
        return VERDICT_OPENING;
    if (played_best(review, ply))
        return VERDICT_BEST;
    return verdict_on(&review->findings[ply], review_move_worth(review, ply), ply == turning_point);
}

enum move_verdict review_verdict_instead(const struct review *review, int ply, cell_t move,
                                         struct worth worth)
{
    const struct finding *before = &review->findings[ply];
    if (move == before->line[0])
        return VERDICT_BEST;

    /* A turning point can be a small drop, and a move that is nearly as bad is no better answer. */
    bool decides =
        ply == review_turning_point(review) && 2 * drop_to(before, worth) >= drop_of(review, ply);
    return verdict_on(before, worth, decides);
}

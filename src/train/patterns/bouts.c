#include "train/patterns/bouts.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"
#include "train/grid/chance_moves.h"

enum {
    MAX_GAME = 140,     /* plies. What comes later teaches little. */
    MAX_OPENING = 8,    /* random plies */
    OPENING_TRIES = 12, /* to find one that is not lopsided */
    LOPSIDED = 160,
    STRAY_RANKS = 10, /* a stray (random) move is one of this many that look best */
    USUAL_SIDE = 15,
    SMALL_TABLE_MB = 1, /* short searches are quicker with a table that fits the cache */
};

/* A search meets many positions after poor moves, so the games must have some too. */
static const double stray_chance = 0.07;

struct player {
    const struct session *session;
    struct pvs *pvs;
    struct rng rng;
    struct position position;
};

struct mode bouts_mode(const struct ply *ply)
{
    static const char *const names[] = {
        [RULE_PLAIN] = "gomoku",
        [RULE_EXACT] = "standard",
        [RULE_RENJU] = "renju",
        [RULE_CARO] = "caro",
    };
    struct mode mode;
    (void)mode_parse(names[ply->rule], &mode);
    mode.width = mode.height = ply->side;
    return mode;
}

/* What the plies of a new game have in common. */
static struct ply random_game(struct rng *rng)
{
    static const uint8_t rules[] = {RULE_PLAIN, RULE_PLAIN, RULE_PLAIN, RULE_PLAIN, RULE_PLAIN,
                                    RULE_PLAIN, RULE_EXACT, RULE_RENJU, RULE_RENJU, RULE_CARO};
    struct ply ply = {.rule = rules[rng_below(rng, COUNT_OF(rules))], .side = USUAL_SIDE};
    if (ply.rule == RULE_PLAIN && rng_below(rng, 6) == 0)
        ply.side =
            (uint8_t)(PATTERN_LEAST_SIDE + rng_below(rng, MAX_SIDE - PATTERN_LEAST_SIDE + 1));
    ply.best = NO_CELL;
    ply.searched = -1;
    return ply;
}

static void load(struct player *player)
{
    pvs_load(player->pvs, &player->position, player->session->networks);
}

/* A few marks close together, anywhere on the board. They are too few for a foul or a win. */
static void play_opening(struct player *player, struct mode mode)
{
    const struct field *field = &player->pvs->field;
    position_start(&player->position, mode, MARK_X);
    if (!mode_equal(field->mode, mode))
        load(player);
    chance_moves_open(field, &player->position, MAX_OPENING, &player->rng);
    load(player);
}

/* Fills in a ply. It has no move if the game is over, or the side to move wins by force at once. */
static void take_turn(struct player *player, struct ply *ply)
{
    struct field *field = &player->pvs->field;
    struct budget budget = budget_start(&(struct search_limits){.nodes = player->session->nodes});
    ply->played = NO_CELL;
    ply->searched = 1;
    if (threats_plain_win(field).plies || threats_linked_fours(field, &budget).plies)
        return;

    ply->is_lesson = !field_threats(field, mark_other(field->turn), THREAT_FIVE);
    struct pvs_request request = {
        .depth = ply->is_lesson ? MAX_DEPTH : 1,
        .seed = rng_next(&player->rng),
        .has_history = true,
    };
    struct pvs_result result = pvs_search(player->pvs, &request, &budget);
    ply->searched = (float)(1 / (1 + exp(-result.score / (double)EVAL_SCALE)));
    ply->best = result.score > -SCORE_LIKELY ? result.move : NO_CELL;
    bool strays = ply->is_lesson && rng_unit(&player->rng) < stray_chance;
    ply->played = strays ? chance_moves_stray(player->pvs, result.move, STRAY_RANKS, &player->rng)
                         : result.move;
}

/* Writes at most MAX_GAME plies, and returns how many. */
static size_t play_game(struct player *player, struct ply *plies)
{
    struct pvs *pvs = player->pvs;
    struct position *position = &player->position;
    const struct ply blank = random_game(&player->rng);
    int tries = 0;
    do
        play_opening(player, bouts_mode(&blank));
    while (++tries < OPENING_TRIES && abs(eval_position(pvs->eval, &pvs->field)) > LOPSIDED);

    int count = 0;
    while (count < MAX_GAME && position->outcome.ending == ENDING_NONE) {
        struct ply *ply = &plies[count];
        *ply = blank;
        ply->number = (uint8_t)count;
        if (count++ < position->moves.count) {
            ply->played = position->moves.at[ply->number];
            continue;
        }
        take_turn(player, ply);
        if (ply->played == NO_CELL)
            break;
        position_play_legal(position, ply->played);
        field_play(&pvs->field, ply->played);
    }
    return (size_t)count;
}

void bouts_play(struct plies *plies, const struct session *session)
{
    struct player player = {.session = session, .pvs = pvs_create(), .rng = {session->seed}};
    table_resize(&player.pvs->table, SMALL_TABLE_MB);
    for (size_t lessons = 0; lessons < session->lessons;) {
        plies->at = memory_resize(plies->at, (plies->count + MAX_GAME) * sizeof *plies->at);
        size_t end = plies->count + play_game(&player, plies->at + plies->count);
        while (plies->count < end)
            lessons += plies->at[plies->count++].is_lesson;
    }
    pvs_destroy(player.pvs);
}

static bool is_sound(const struct ply *ply, const struct ply *last)
{
    bool follows = last && ply->number == last->number + 1 && ply->rule == last->rule &&
                   ply->side == last->side;
    return (ply->number == 0 || follows) && ply->rule <= RULE_CARO &&
           ply->side >= PATTERN_LEAST_SIDE && ply->side <= MAX_SIDE &&
           (ply->played == NO_CELL || ply->played < ply->side * ply->side);
}

bool bouts_are_sound(const struct ply *plies, size_t count)
{
    bool has_lesson = false;
    for (size_t i = 0; i < count; i++) {
        if (!is_sound(&plies[i], i > 0 ? &plies[i - 1] : NULL))
            return false;
        has_lesson |= plies[i].is_lesson;
    }
    return has_lesson;
}

#include "service/bots.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "game/timing.h"
#include "search/swap2.h"
#include "service/commands/act.h"
#include "service/pools.h"

enum {
    MAX_WAITING = 1024, /* urgent thoughts, and as many others */
    URGENT_MS = MINUTE_MS,
    TURN_MS = 50,
    THINK_MS = SECOND_MS,
    MIN_THINK_MS = 5,
    PAUSE_MS = 400,     /* a move that comes sooner is easily missed */
    MOVES_TO_COME = 20, /* over which a bot spreads its clock */
    HARD_MOVE_SHARES = 4,
};

struct bots {
    struct writer *writer;
    struct scheduler *scheduler;
    int threads;
    pthread_mutex_t lock;
    struct list thoughts; /* from bots_consider until the move is stored or dropped */
};

struct thought {
    struct scheduled_job job;
    struct list link;
    struct bots *bots;
    atomic_bool abandoned;

    struct position position;
    bool places_opening;
    int level;
    int64_t answer_by_ms;
    int64_t latest_ms; /* the same for a hard move */

    struct act_command act;
    char move[CELL_NAME_SIZE];
};

static void forget(struct thought *thought)
{
    pthread_mutex_lock(&thought->bots->lock);
    list_remove(&thought->link);
    pthread_mutex_unlock(&thought->bots->lock);
    free(thought);
}

static void abandon(struct thought *thought)
{
    thought->abandoned = true;
    thought->job.stop = true;
}

static void move_done(struct command *command)
{
    forget(CONTAINER_OF(command, struct thought, act.command));
}

/* Under load every bot thinks less, so that none keeps a person waiting. */
static struct search_limits limits_of(const struct thought *thought)
{
    const struct bots *bots = thought->bots;
    int waiting = (int)scheduler_counts(bots->scheduler).waiting;
    int64_t share_ms = THINK_MS * bots->threads / (bots->threads + waiting);
    int64_t now_ms = clock_now_ms();
    int usual_ms = (int)MAX(MIN_THINK_MS, MIN(share_ms, thought->answer_by_ms - now_ms));
    int most_ms = (int)MIN(share_ms, thought->latest_ms - now_ms);
    return (struct search_limits){
        .time_ms = usual_ms,
        .most_ms = most_ms > usual_ms ? most_ms : 0,
        .stop = &thought->job.stop,
    };
}

static enum opening_choice choose_side(const struct thought *thought, struct searcher *searcher,
                                       const struct search_limits *limits)
{
    const struct position *position = &thought->position;
    enum swap2_choice choice =
        swap2_choose(searcher, position, thought->level, secret_number(), limits);
    if (choice == SWAP2_MORE)
        return CHOICE_MORE;
    return (enum opening_choice)(choice == SWAP2_FIRST ? position->first
                                                       : mark_other(position->first));
}

static void think(struct scheduled_job *job, void *searcher)
{
    struct thought *thought = CONTAINER_OF(job, struct thought, job);
    if (thought->abandoned)
        return;
    struct search_limits limits = limits_of(thought);
    if (thought->act.action.kind == ACTION_CHOOSE) {
        thought->act.action.choice = choose_side(thought, searcher, &limits);
        return;
    }
    cell_t cell = (thought->places_opening ? swap2_place : search_choose)(
        searcher, &thought->position, thought->level, secret_number(), &limits);
    mode_cell_name(thought->position.mode, cell, thought->move);
}

static void send_move(struct scheduled_job *job)
{
    struct thought *thought = CONTAINER_OF(job, struct thought, job);
    if (thought->abandoned || writer_submit(thought->bots->writer, &thought->act.command) != OK)
        forget(thought);
}

/* How long the bot's clock lets it take over this move. */
static int64_t allowance_ms(const struct game *game)
{
    const struct time_control *clock = &game->terms.clock;
    if (!timing_has_clock(clock))
        return 2 * THINK_MS;

    int64_t left_ms = timing_left_ms(game, game_turn(game));
    if (clock->per_move_s > 0)
        return left_ms / 2;
    return MIN(left_ms / 2, left_ms / MOVES_TO_COME + (int64_t)clock->increment_s * SECOND_MS / 2);
}

static struct thought *create_thought(struct bots *bots, const struct game *game)
{
    const struct player *bot = &game->players[game_turn(game)];
    int64_t now_ms = clock_now_ms();
    int64_t allowed_ms = allowance_ms(game);
    bool is_timed = timing_running(game) != MARK_NONE;
    int64_t left_ms = is_timed ? timing_left_ms(game, game_turn(game)) : URGENT_MS;

    struct thought *thought = memory_alloc(sizeof *thought);
    thought->job.run = think;
    thought->job.finish = send_move;
    thought->job.due_ms = now_ms + MIN(left_ms, URGENT_MS);
    thought->job.owner[OWNER_GROUP] = left_ms < URGENT_MS;
    thought->bots = bots;
    thought->position = game->position;
    thought->places_opening = opening_is_under_way(game->opening);
    thought->level = bot->bot_level;
    thought->answer_by_ms = now_ms + allowed_ms;
    thought->latest_ms = now_ms + MIN(HARD_MOVE_SHARES * allowed_ms, left_ms / 4);
    thought->act.command = (struct command){
        .type = &command_act,
        .caller.player_id = bot->id,
        .not_before_ms = now_ms + MIN(PAUSE_MS, allowed_ms),
        .done = move_done,
    };
    thought->act.action = (struct action){
        .kind = game_choice_count(game) > 0 ? ACTION_CHOOSE : ACTION_MOVE,
        .move = thought->move,
        .ply = ANY_PLY,
        .moves_hash = game_moves_hash(game),
    };
    text_copy(thought->act.command.subject, GAME_ID_SIZE, game->id);
    return thought;
}

/* Abandons the game's outdated thoughts, and returns whether one is up to date. */
static bool review_thoughts(struct bots *bots, const struct game *game)
{
    uint64_t wanted_hash = game_awaits_bot(game) ? game_moves_hash(game) : 0;
    bool thinking = false;
    LIST_EACH (link, &bots->thoughts) {
        struct thought *thought = CONTAINER_OF(link, struct thought, link);
        if (!text_equal(thought->act.command.subject, game->id))
            continue;
        if (thought->act.action.moves_hash != wanted_hash)
            abandon(thought);
        thinking = thinking || !thought->abandoned;
    }
    return thinking;
}

void bots_consider(struct bots *bots, const struct game *game)
{
    if (game->terms.opponent != OPPONENT_BOT)
        return;

    pthread_mutex_lock(&bots->lock);
    if (!review_thoughts(bots, game) && game_awaits_bot(game)) {
        struct thought *thought = create_thought(bots, game);
        if (scheduler_submit(bots->scheduler, &thought->job))
            list_append(&bots->thoughts, &thought->link);
        else
            free(thought);
    }
    pthread_mutex_unlock(&bots->lock);
}

struct bots *bots_create(struct writer *writer, int threads)
{
    struct bots *bots = memory_alloc(sizeof *bots);
    bots->writer = writer;
    bots->threads = threads;
    bots->scheduler = pools_create_search(
        "bot", threads,
        (struct search_shares){2 * (size_t)MAX_WAITING, MAX_WAITING, MAX_WAITING, TURN_MS});
    pthread_mutex_init(&bots->lock, NULL);
    list_init(&bots->thoughts);
    return bots;
}

void bots_stop(struct bots *bots)
{
    pthread_mutex_lock(&bots->lock);
    LIST_EACH (link, &bots->thoughts)
        abandon(CONTAINER_OF(link, struct thought, link));
    pthread_mutex_unlock(&bots->lock);
    scheduler_stop(bots->scheduler);
}

void bots_destroy(struct bots *bots)
{
    scheduler_destroy(bots->scheduler);
    pthread_mutex_destroy(&bots->lock);
    free(bots);
}

struct scheduler_counts bots_counts(struct bots *bots)
{
    return scheduler_counts(bots->scheduler);
}

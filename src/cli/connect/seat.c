#include "cli/connect/seat.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "base/threads/pool.h"
#include "cli/connect/api_client.h"
#include "cli/connect/stop.h"

enum {
    ENGINE_TRIES = 4, /* for one turn */
    IDLE_AFTER_MS = 2 * MINUTE_MS,
    LAG_MS = 300,     /* kept back for the move's way to the site, beside its measured time */
    MOVES_TO_GO = 20, /* a move gets this share of a total */
    SHORTEST_MOVE_MS = 10,
    LEAST_PATIENCE_MS = 3 * SECOND_MS,
    MOST_PATIENCE_MS = 15 * SECOND_MS,
    BODY_SIZE = 64,
};

/* What the engine decided, kept until the site has it, so that an outage costs no more thought. */
struct plan {
    struct cells moves;         /* the game's, and then those to play */
    int from;                   /* the number of moves when it was made, or -1 */
    enum opening_choice choice; /* to make first, if one is due then */
};

struct play {
    struct seat *seat;
    struct api_client *client;
    struct outside_engine engine;
    cJSON *game; /* as last seen, or NULL if it must be read again */
    int64_t seen_ms, moved_ms;
    int round_trip_ms;
    struct plan plan;
    char trouble[ERROR_DETAIL_SIZE]; /* the latest that was logged */
};

/* A swap exchanges the seats, so this is looked up each time. */
static enum mark own_mark(const struct play *play)
{
    const cJSON *x = field_of(field_of(play->game, "players"), "x");
    return text_equal(field_text(x, "id"), play->seat->bot->player_id) ? MARK_X : MARK_O;
}

static enum error read_position(const struct play *play, struct position *position)
{
    enum mark first;
    TRY(mark_parse("first", field_text(play->game, "first"), &first));
    position_start(position, play->seat->bot->engine.mode, first);
    const cJSON *move;
    cJSON_ArrayForEach(move, field_of(play->game, "moves"))
    {
        cell_t cell;
        TRY(position_parse_move(position, cJSON_IsString(move) ? move->valuestring : "", &cell));
        TRY(position_play(position, cell));
    }
    return OK;
}

static struct time_budget budget_time(const struct play *play)
{
    const cJSON *clock = field_of(play->game, "clock");
    struct time_budget time = {.move_ms = play->seat->bot->most_move_ms};
    int64_t spare_ms = MOST_PATIENCE_MS;
    if (cJSON_IsObject(clock)) {
        bool runs = *field_text(clock, "running");
        int64_t left_ms = field_number(clock, own_mark(play) == MARK_X ? "x_ms" : "o_ms");
        left_ms -= LAG_MS + play->round_trip_ms + (runs ? clock_now_ms() - play->seen_ms : 0);
        time.left_ms = (int)MAX(left_ms, SHORTEST_MOVE_MS);
        time.total_ms = field_number(clock, "initial") * SECOND_MS;

        int increment_ms = field_number(clock, "increment") * SECOND_MS;
        int share_ms =
            time.total_ms ? MIN(time.left_ms / MOVES_TO_GO + increment_ms / 4 * 3, time.left_ms / 3)
                          : time.left_ms / 3 * 2;
        time.move_ms = MIN(time.move_ms, MAX(share_ms, SHORTEST_MOVE_MS));
        spare_ms = MAX(LEAST_PATIENCE_MS, MIN(spare_ms, time.left_ms / 3));
    }
    /* An engine that hangs is replaced while there is still time for another to answer. */
    time.deadline_ms = clock_now_ms() + time.move_ms + spare_ms;
    return time;
}

static enum error plan_opening(struct play *play, const struct position *position,
                               struct plan *plan)
{
    struct time_budget time = budget_time(play);
    struct opening_answer answer;
    TRY(outside_engine_open(&play->engine, position, &time, &answer));
    for (int i = 0; i < answer.count; i++)
        plan->moves.at[plan->moves.count++] = answer.cells[i];
    if (answer.count == 0)
        plan->choice = (enum opening_choice)position->first;
    else if (answer.count == 2)
        plan->choice = CHOICE_MORE;
    return OK;
}

/* An engine without Swap2 places ordinary moves, and chooses the side whose move is next. */
static enum error make_plan(struct play *play, const struct position *position)
{
    struct plan plan = {position->moves, position->moves.count,
                        (enum opening_choice)position_turn(position)};
    bool opens = field_number(play->game, "placing") == OPENING_MAX_MARKS;
    bool chooses = cJSON_GetArraySize(field_of(play->game, "choices")) > 0;
    if ((opens || chooses) && outside_engine_may_open(&play->engine)) {
        TRY(outside_engine_start(&play->engine));
        TRY(plan_opening(play, position, &plan));
    } else if (!chooses) {
        TRY(outside_engine_start(&play->engine));
        struct time_budget time = budget_time(play);
        TRY(outside_engine_move(&play->engine, position, &time,
                                &plan.moves.at[plan.moves.count++]));
    }
    play->plan = plan;
    return OK;
}

static bool has_plan(const struct play *play, const struct position *position)
{
    const struct plan *plan = &play->plan;
    int count = position->moves.count;
    bool chooses = cJSON_GetArraySize(field_of(play->game, "choices")) > 0;
    return (chooses ? plan->from == count : plan->moves.count > count) &&
           memcmp(plan->moves.at, position->moves.at, (size_t)count * sizeof(cell_t)) == 0;
}

/* Each action answers with the game. */
static enum error call(struct play *play, const char *method, const char *action, const char *body)
{
    cJSON *game = NULL;
    enum error error = api_client_call(play->client, method, body, &game, "/games/%s%s",
                                       play->seat->game_id, action);
    cJSON_Delete(play->game);
    play->game = game;
    play->seen_ms = clock_now_ms();
    return error;
}

static enum error follow_plan(struct play *play, const struct position *position)
{
    char body[BODY_SIZE];
    if (cJSON_GetArraySize(field_of(play->game, "choices")) > 0) {
        snprintf(body, sizeof body, "{\"choice\": \"%s\"}", choice_names[play->plan.choice]);
        return call(play, "POST", "/choice", body);
    }
    char cell[CELL_NAME_SIZE];
    mode_cell_name(position->mode, play->plan.moves.at[position->moves.count], cell);
    snprintf(body, sizeof body, "{\"move\": \"%s\", \"ply\": %d}", cell, position->moves.count);
    int64_t sent_ms = clock_now_ms();
    TRY(call(play, "POST", "/moves", body));
    play->round_trip_ms = (int)MIN(play->seen_ms - sent_ms, SECOND_MS);
    return OK;
}

static enum error take_turn(struct play *play)
{
    const char *id = play->seat->game_id;
    struct position position;
    TRY(read_position(play, &position));
    play->seat->is_idle = false;
    for (int tries = 0; !has_plan(play, &position); tries++) {
        if (tries == ENGINE_TRIES) {
            log_warning("game %s: giving up, as the engine failed %d times", id, tries);
            bool can_abort = cJSON_IsTrue(field_of(play->game, "can_abort"));
            return call(play, "POST", can_abort ? "/abort" : "/resign", NULL);
        }
        enum error error = make_plan(play, &position);
        if (stop_wait(play->seat->bot->engine.stop_fd, 0))
            return FAIL(ERR_UNAVAILABLE, "The program is stopping.");
        if (error != OK)
            log_warning("game %s: restarting the engine. %s", id, error_detail());
    }
    play->moved_ms = clock_now_ms();
    return follow_plan(play, &position);
}

/* A slow game keeps no engine in memory, if a new one can take over. */
static enum error await_change(struct play *play)
{
    play->seat->is_idle = clock_now_ms() - play->moved_ms > IDLE_AFTER_MS;
    if (play->seat->is_idle && play->seat->bot->engine.dialect->is_stateless)
        outside_engine_end(&play->engine);

    char query[BODY_SIZE];
    snprintf(query, sizeof query, "?after=%d&wait=%d", field_number(play->game, "version"),
             API_CLIENT_WAIT_S);
    return call(play, "GET", query, NULL);
}

static enum error step(struct play *play)
{
    if (!play->game)
        return call(play, "GET", "", NULL);

    enum mark own = own_mark(play);
    const cJSON *offers = field_of(play->game, "offers");
    if (text_equal(field_text(play->game, "turn"), mark_name(own)))
        return take_turn(play);
    if (text_equal(field_text(offers, "draw"), mark_name(mark_other(own))))
        return call(play, "DELETE", "/draw", NULL);
    if (text_equal(field_text(offers, "takeback"), mark_name(mark_other(own))))
        return call(play, "DELETE", "/takeback", NULL);
    return await_change(play);
}

static void log_ending(const struct play *play)
{
    const cJSON *result = field_of(play->game, "result");
    const char *winner = field_text(result, "winner");
    const char *outcome = text_equal(winner, mark_name(own_mark(play))) ? "won" : "lost";
    if (cJSON_IsObject(result))
        log_info("game %s: %s (%s)", play->seat->game_id, *winner ? outcome : "drawn",
                 field_text(result, "reason"));
    else
        log_info("game %s: aborted", play->seat->game_id);
}

/* Returns whether to go on. */
static bool recover(struct play *play, enum error error)
{
    if (stop_wait(play->seat->bot->engine.stop_fd, 0))
        return false;
    if (!text_equal(play->trouble, error_detail()))
        log_warning("game %s: %s", play->seat->game_id, error_detail());
    text_copy(play->trouble, sizeof play->trouble, error_detail());
    cJSON_Delete(play->game);
    play->game = NULL;
    return api_client_pause(play->client) && error != ERR_NOT_FOUND;
}

static void *run(void *argument)
{
    struct seat *seat = argument;
    const struct bot_setup *bot = seat->bot;
    struct play play = {
        .seat = seat,
        .client = api_client_create(bot->site, bot->token, bot->engine.stop_fd),
        .engine = {.setup = &bot->engine},
        .moved_ms = clock_now_ms(),
        .plan = {.from = -1},
    };
    for (;;) {
        enum error error = step(&play);
        if (error != OK && !recover(&play, error))
            break;
        if (error == OK && !text_equal(field_text(play.game, "status"), "playing")) {
            log_ending(&play);
            break;
        }
    }
    outside_engine_end(&play.engine);
    cJSON_Delete(play.game);
    api_client_destroy(play.client);
    seat->is_done = true;
    return NULL;
}

void seat_take(struct seat *seat, const struct bot_setup *bot, const char *game_id)
{
    *seat = (struct seat){.bot = bot};
    text_copy(seat->game_id, sizeof seat->game_id, game_id);
    seat->thread = pool_start_thread("game", run, seat);
}

void seat_release(struct seat *seat)
{
    pthread_join(seat->thread, NULL);
    seat->game_id[0] = '\0';
}

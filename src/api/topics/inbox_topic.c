/* A player's inbox as a topic, and the route that reads it or waits for it. */
#include <stdlib.h>

#include "api/json/json_write.h"
#include "api/live/polls.h"
#include "api/request/credentials.h"
#include "api/request/route.h"
#include "api/topics/content_tag.h"
#include "api/views/view_game.h"
#include "store/games/inbox.h"

static const char *const list_names[INBOX_LIST_COUNT] = {
    [INBOX_YOUR_TURN] = "your_turn",
    [INBOX_CHALLENGES] = "challenges",
    [INBOX_REMATCH_OFFERS] = "rematch_offers",
    [INBOX_OTHERS] = "others",
};

/* Following one's inbox keeps one's seeks in the lobby. */
static void attend_seeks(const struct games *open, struct arena *arena, struct topic_state *state)
{
    size_t count = 0;
    for (size_t i = 0; i < open->count; i++)
        count += game_is_seeking(&open->at[i]);

    struct game *seeks = arena_alloc(arena, count * sizeof *seeks);
    for (size_t i = 0; i < open->count; i++) {
        if (game_is_seeking(&open->at[i]))
            seeks[state->attended_count++] = open->at[i];
    }
    state->attended = seeks;
}

static void make_state(const struct inbox *inbox, struct arena *arena, struct topic_state *state)
{
    struct content_tag tag = {0};
    content_tag_add_player(&tag, &inbox->player);
    content_tag_add_number(&tag, inbox->open_count);
    for (int list = 0; list < INBOX_LIST_COUNT; list++)
        content_tag_add_games(&tag, &inbox->lists[list]);
    content_tag_format(&tag, state->tag);
    state->value = inbox;
    attend_seeks(&inbox->lists[INBOX_OTHERS], arena, state);
}

static enum error read_inbox(struct db *db, struct arena *arena, const char *id,
                             struct topic_state *state)
{
    struct inbox *inbox = arena_alloc(arena, sizeof *inbox);
    TRY(inbox_read(db, arena, strtoll(id, NULL, 10), inbox));
    make_state(inbox, arena, state);
    return OK;
}

static void *keep_inbox(const struct topic_state *state)
{
    return inbox_copy(state->value);
}

static bool amend_inbox(void *kept, const struct game *game, struct arena *arena,
                        struct topic_state *state)
{
    struct inbox *inbox = arena_alloc(arena, sizeof *inbox);
    if (!inbox_amend(kept, game, arena, inbox))
        return false;
    make_state(inbox, arena, state);
    return true;
}

static cJSON *render_inbox(const struct topic_state *state, const char *origin)
{
    const struct inbox *inbox = state->value;
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "tag", state->tag);
    json_add(view, "player", view_player(&inbox->player));
    json_add_int(view, "open", inbox->open_count);
    for (int list = 0; list < INBOX_LIST_COUNT; list++) {
        const struct games *games = &inbox->lists[list];
        json_add(view, list_names[list], view_games(games->at, games->count, origin));
    }
    return view;
}

const struct topic_type topic_type_inbox = {
    .name = "inbox",
    .naming = TOPIC_CALLERS_OWN,
    .tagged = true,
    .rest_ms = 20,
    .read = read_inbox,
    .keep = keep_inbox,
    .amend = amend_inbox,
    .render = render_inbox,
};

static enum error identify(struct request *request)
{
    return credentials_player(request, request->state);
}

/* The token may have ended while the poll waited. */
static enum error reply_inbox(struct request *request, struct snapshot *snapshot, bool is_long)
{
    TRY(polls_reply_json(request, snapshot));
    return is_long ? request_continue(request, ON_DATABASE, identify) : OK;
}

static enum error start_poll(struct request *request)
{
    const struct player *player = request->state;
    return polls_start(request, topic_of_player(TOPIC_INBOX, player->id),
                       (struct poll_options){.reply = reply_inbox});
}

/* GET /api/me/inbox */
static enum error get_inbox(struct request *request)
{
    request->state = arena_alloc(&request->arena, sizeof(struct player));
    TRY(identify(request));
    return request_continue(request, ON_LOOP, start_poll);
}

static const struct route routes[] = {
    {"GET", "/api/me/inbox", get_inbox, .place = ON_DATABASE, .needs_token = true},
};

const struct resource resource_inbox_topic = {routes, COUNT_OF(routes)};

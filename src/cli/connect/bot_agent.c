#include "cli/connect/bot_agent.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/connect/api_client.h"
#include "cli/connect/entry.h"
#include "cli/connect/stop.h"

enum {
    TAG_SIZE = 64
};

struct agent {
    struct bot_setup *bot;
    const struct bot_wishes *wishes;
    struct api_client *client;
    char mode[MODE_NAME_SIZE];
    struct seat seats[BOT_MAX_SEATS];
    int open_games, active_games; /* as of the latest inbox; an idle game is not active */
    char seek_id[GAME_ID_SIZE];   /* empty if there is none */
    char inbox_tag[TAG_SIZE];     /* empty to read the inbox without waiting */
    struct entry entry;
    bool site_is_away;
};

static bool is_in_mode(const struct agent *agent, const cJSON *game)
{
    return text_equal(field_text(game, "mode"), agent->mode);
}

static bool has_room(const struct agent *agent)
{
    return agent->active_games < agent->wishes->games && agent->open_games < BOT_MAX_SEATS;
}

/* The index of a game's seat, or -1. The id "" finds a free one. */
static int find_seat(const struct agent *agent, const char *game_id)
{
    for (int i = 0; i < BOT_MAX_SEATS; i++)
        if (text_equal(agent->seats[i].game_id, game_id))
            return i;
    return -1;
}

/* Whatever brought a game about, and even if that was before this process started, it is played. */
static void attend(struct agent *agent, const cJSON *game)
{
    const char *id = field_text(game, "id");
    const char *opponent = field_text(game, "opponent");
    if (!game_id_is_valid(id) || !is_in_mode(agent, game) || text_equal(opponent, "local"))
        return;
    if (!text_equal(field_text(game, "status"), "playing")) {
        if (agent->wishes->seek && text_equal(opponent, "anyone") && !agent->seek_id[0])
            text_copy(agent->seek_id, sizeof agent->seek_id, id);
        return;
    }

    int seat = find_seat(agent, id);
    int free_seat = find_seat(agent, "");
    if (seat < 0 && free_seat >= 0) {
        const cJSON *players = field_of(game, "players");
        log_info("game %s: %s against %s, at %s", id, field_text(field_of(players, "x"), "name"),
                 field_text(field_of(players, "o"), "name"), field_text(game, "url"));
        seat_take(&agent->seats[free_seat], agent->bot, id);
    }
    agent->open_games++;
    agent->active_games += seat < 0 || !agent->seats[seat].is_idle;
}

static void attend_games(struct agent *agent, const cJSON *inbox)
{
    for (int i = 0; i < BOT_MAX_SEATS; i++)
        if (agent->seats[i].game_id[0] && agent->seats[i].is_done)
            seat_release(&agent->seats[i]);

    agent->open_games = agent->active_games = 0;
    static const char *const lists[] = {"your_turn", "others"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *game;
        cJSON_ArrayForEach(game, field_of(inbox, lists[i])) attend(agent, game);
    }
}

/* An offer can be withdrawn at any time, so a refusal is nothing to stop for. */
static enum error answer(struct agent *agent, const cJSON *game, const char *action,
                         const char *body)
{
    const char *id = field_text(game, "id");
    enum error error =
        api_client_call(agent->client, "POST", body, NULL, "/games/%s/%s", id, action);
    if (error != ERR_NOT_ALLOWED && error != ERR_NOT_FOUND)
        return error;
    log_info("game %s: cannot %s. %s", id, action, error_detail());
    return OK;
}

/* One that finds no room waits in the inbox until a game ends. */
static enum error accept_offers(struct agent *agent, const cJSON *games, const char *action,
                                const char *body)
{
    const cJSON *game;
    cJSON_ArrayForEach(game, games)
    {
        if (is_in_mode(agent, game) && has_room(agent)) {
            TRY(answer(agent, game, action, body));
            agent->open_games++;
            agent->active_games++;
        }
    }
    return OK;
}

static enum error decline_other_modes(struct agent *agent, const cJSON *challenges)
{
    const cJSON *game;
    cJSON_ArrayForEach(game, challenges)
    {
        if (is_in_mode(agent, game))
            continue;
        log_info("game %s: declining a challenge in %s", field_text(game, "id"),
                 field_text(game, "mode"));
        TRY(answer(agent, game, "decline", NULL));
    }
    return OK;
}

static bool lists_as_waiting(const cJSON *inbox, const char *game_id)
{
    const cJSON *game;
    cJSON_ArrayForEach(game, field_of(inbox, "others"))
    {
        if (text_equal(field_text(game, "id"), game_id))
            return text_equal(field_text(game, "status"), "waiting");
    }
    return false;
}

/* Keeps a game as the seek only while it waits. Once it has begun, the inbox is read again. */
static enum error call_seek(struct agent *agent, const char *method, const char *body,
                            const char *path)
{
    cJSON *game;
    TRY(api_client_call(agent->client, method, body, &game, "/games%s%s", path, agent->seek_id));
    bool waits = text_equal(field_text(game, "status"), "waiting");
    text_copy(agent->seek_id, sizeof agent->seek_id, waits ? field_text(game, "id") : "");
    if (!waits)
        agent->inbox_tag[0] = '\0';
    cJSON_Delete(game);
    return OK;
}

static enum error withdraw_seek(struct agent *agent)
{
    enum error error =
        api_client_call(agent->client, "POST", NULL, NULL, "/games/%s/abort", agent->seek_id);
    agent->seek_id[0] = '\0';
    return error == ERR_NOT_ALLOWED ? OK : error;
}

static enum error keep_seek(struct agent *agent, const cJSON *inbox)
{
    if (!agent->seek_id[0])
        return has_room(agent) ? call_seek(agent, "POST", agent->wishes->seek, "") : OK;
    /* The inbox may be from just before the seek was made, so the game itself is asked. */
    if (!lists_as_waiting(inbox, agent->seek_id))
        return call_seek(agent, "GET", NULL, "/");
    return has_room(agent) ? OK : withdraw_seek(agent);
}

static enum error act_on_inbox(struct agent *agent, const cJSON *inbox)
{
    text_copy(agent->inbox_tag, sizeof agent->inbox_tag, field_text(inbox, "tag"));
    attend_games(agent, inbox);
    TRY(decline_other_modes(agent, field_of(inbox, "challenges")));
    TRY(accept_offers(agent, field_of(inbox, "rematch_offers"), "rematch", "{\"accept\": true}"));
    TRY(accept_offers(agent, field_of(inbox, "challenges"), "join", NULL));
    if (agent->entry.is_in && agent->open_games == 0)
        TRY(entry_check(&agent->entry, agent->client));
    if (agent->wishes->seek)
        return keep_seek(agent, inbox);
    if (agent->wishes->tournament && !agent->entry.is_in && agent->open_games == 0)
        stop_request();
    return OK;
}

static enum error follow_inbox(struct agent *agent)
{
    cJSON *inbox;
    if (agent->inbox_tag[0])
        TRY(api_client_call(agent->client, "GET", NULL, &inbox, "/me/inbox?after=%s&wait=%d",
                            agent->inbox_tag, API_CLIENT_WAIT_S));
    else
        TRY(api_client_call(agent->client, "GET", NULL, &inbox, "/me/inbox"));
    enum error error = act_on_inbox(agent, inbox);
    cJSON_Delete(inbox);
    return error;
}

static enum error sign_in(struct agent *agent)
{
    struct bot_setup *bot = agent->bot;
    cJSON *inbox;
    enum error error = api_client_call(agent->client, "GET", NULL, &inbox, "/me/inbox");
    if (error == ERR_UNAUTHORIZED)
        return error;
    if (error != OK)
        return FAIL(error, "The site cannot be used; check --site. %s", error_detail());

    const cJSON *player = field_of(inbox, "player");
    text_copy(bot->player_id, sizeof bot->player_id, field_text(player, "id"));
    if (!cJSON_IsTrue(field_of(player, "bot")))
        log_warning(
            "%s is not marked as a bot. Make an account for the engine with "
            "{\"bot\": true}, so that people know what they are playing",
            field_text(player, "name"));
    log_info("playing %s as %s, at %s", agent->mode, field_text(player, "name"), bot->site);
    cJSON_Delete(inbox);
    return OK;
}

static enum error serve(struct agent *agent)
{
    for (;;) {
        enum error error = follow_inbox(agent);
        if (stop_wait(agent->bot->engine.stop_fd, 0))
            return OK;
        if (error != OK && error != ERR_UNAVAILABLE)
            return error;

        if (error == OK && agent->site_is_away)
            log_info("the site is back");
        else if (error != OK && !agent->site_is_away)
            log_warning("waiting for the site. %s", error_detail());
        agent->site_is_away = error != OK;
        if (error != OK) {
            agent->inbox_tag[0] = '\0';
            api_client_pause(agent->client);
        }
    }
}

/* Games in play are left as they are, for the next start to go on with. Nothing new may begin. */
static void leave(struct agent *agent)
{
    if (agent->seek_id[0])
        (void)withdraw_seek(agent);
    entry_withdraw(&agent->entry, agent->client);
}

static enum error run(struct agent *agent)
{
    TRY(sign_in(agent));
    const char *tournament = agent->wishes->tournament;
    if (tournament && entry_make(&agent->entry, agent->client, tournament, agent->mode) != OK)
        return FAIL(ERR_NOT_ALLOWED, "The tournament cannot be entered. %s", error_detail());

    struct failure failure;
    failure_keep(&failure, serve(agent));
    stop_request();
    if (!agent->site_is_away)
        leave(agent);
    for (int i = 0; i < BOT_MAX_SEATS; i++)
        if (agent->seats[i].game_id[0])
            seat_release(&agent->seats[i]);
    return failure_raise(&failure);
}

enum error bot_agent_run(struct bot_setup *bot, const struct bot_wishes *wishes)
{
    struct agent *agent = memory_alloc(sizeof *agent);
    agent->bot = bot;
    agent->wishes = wishes;
    agent->client = api_client_create(bot->site, bot->token, bot->engine.stop_fd);
    mode_name(bot->engine.mode, agent->mode);
    enum error error = run(agent);
    api_client_destroy(agent->client);
    free(agent);
    if (error == ERR_UNAUTHORIZED)
        return FAIL(error, "The site does not know the token; check --token or NOUGHTS_TOKEN.");
    return error;
}

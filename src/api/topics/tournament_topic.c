/* A tournament as a topic, and the routes that only read tournaments. */
#include <ctype.h>

#include "api/json/json_write.h"
#include "api/live/polls.h"
#include "api/request/credentials.h"
#include "api/request/exports.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_tournament.h"
#include "base/text.h"
#include "game/record/record.h"
#include "store/tournaments/pairings.h"
#include "store/tournaments/tournaments.h"

enum {
    LIST_SIZE = 20,
    GAMES_IN_A_READ = 200,
};

enum format {
    FORMAT_JSON,
    FORMAT_TEXT,
    FORMAT_CSV
};

/* How far a download of the games has come. */
struct download {
    char id[TOURNAMENT_ID_SIZE];
    int next;
    int pairing_count;
};

static enum error read_tournament(struct db *db, struct arena *arena, const char *id,
                                  struct topic_state *state)
{
    struct tournament *tournament = arena_alloc(arena, sizeof *tournament);
    TRY(tournaments_find_whole(db, arena, id, tournament));
    *state = (struct topic_state){.value = tournament, .version = tournament->version};
    return OK;
}

static cJSON *render_tournament(const struct topic_state *state, const char *origin)
{
    return view_tournament(state->value, origin);
}

const struct topic_type topic_type_tournament = {
    .name = "tournament",
    .naming = TOPIC_NAMED_BY_ID,
    .rest_ms = 250,
    .read = read_tournament,
    .render = render_tournament,
};

static enum error reply_tournament(struct request *request, struct snapshot *snapshot, bool is_long)
{
    (void)is_long;
    const int *format = request->state;
    const struct tournament *tournament = snapshot->state->value;
    if (*format == FORMAT_JSON)
        return polls_reply_json(request, snapshot);

    struct buffer body = {0};
    if (*format == FORMAT_TEXT) {
        view_tournament_text(tournament, &body);
        return reply_buffer(request, HTTP_OK, TYPE_TEXT, &body);
    }
    view_tournament_csv(tournament, &body);
    reply_name_download(
        request, arena_printf(&request->arena, "noughts-%s-standings.csv", tournament->code));
    return reply_buffer(request, HTTP_OK, "text/csv; charset=utf-8", &body);
}

/* GET /api/tournaments/{id} */
static enum error get_tournament(struct request *request)
{
    static const char *const formats[] = {"json", "text", "csv"};
    int *format = request->state = arena_alloc(&request->arena, sizeof *format);
    TRY(request_query_choice(request, "format", formats, COUNT_OF(formats), format));
    if (!game_id_is_valid(request->subject))
        return tournaments_not_found(request->subject);

    struct topic topic = {.kind = TOPIC_TOURNAMENT};
    text_copy(topic.id, sizeof topic.id, request->subject);
    return polls_start(request, topic, (struct poll_options){.reply = reply_tournament});
}

static enum error export_records(struct db *db, void *state, struct buffer *text, bool *last)
{
    struct download *download = state;
    struct arena memory = {0};
    struct games games = {0};
    enum error error =
        pairings_read_games(db, &memory, download->id, download->next, GAMES_IN_A_READ, &games);
    for (size_t i = 0; i < games.count && error == OK; i++) {
        error = record_write(&games.at[i], NOTATION_NOUGHTS, text);
        buffer_add_char(text, '\n');
    }
    download->next += GAMES_IN_A_READ;
    *last = download->next >= download->pairing_count;
    arena_finish(&memory);
    return error;
}

static enum error start_download(struct request *request)
{
    return exports_reply(request, TYPE_TEXT, export_records, request->state,
                         sizeof(struct download));
}

/* GET /api/tournaments/{id}/games */
static enum error get_games(struct request *request)
{
    struct tournament tournament;
    TRY(tournaments_find(request->db, request->subject, &tournament));

    struct download *download = request->state = arena_alloc(&request->arena, sizeof *download);
    text_copy(download->id, sizeof download->id, tournament.id);
    download->pairing_count = tournament.pairing_count;
    reply_name_download(request,
                        arena_printf(&request->arena, "noughts-%s-games.txt", tournament.code));
    return request_continue(request, ON_LOOP, start_download);
}

/* People type a code in either case, and may put spaces or a dash in it. */
static const char *tidy_code(struct arena *arena, const char *typed)
{
    char *code = arena_printf(arena, "%s", typed);
    char *end = code;
    for (; *typed; typed++) {
        if (*typed != ' ' && *typed != '-')
            *end++ = (char)toupper((unsigned char)*typed);
    }
    *end = '\0';
    return code;
}

static enum error reply_list(struct request *request, const struct tournaments *list)
{
    cJSON *view = cJSON_CreateObject();
    cJSON *summaries = json_add(view, "tournaments", cJSON_CreateArray());
    for (size_t i = 0; i < list->count; i++)
        cJSON_AddItemToArray(summaries, view_tournament_summary(&list->at[i], request->origin));
    return reply_json(request, HTTP_OK, view);
}

static enum error read_list(struct request *request)
{
    struct arena *arena = &request->arena;
    struct tournaments list;
    const char *code = http_query(request->exchange, "code");
    if (code)
        TRY(tournaments_list_by_code(request->db, arena, tidy_code(arena, code), &list));
    else
        TRY(tournaments_list_on_show(request->db, arena, LIST_SIZE, &list));
    return reply_list(request, &list);
}

/* GET /api/tournaments. A code is short, so guessing one must be slow. */
static enum error list_tournaments(struct request *request)
{
    if (http_query(request->exchange, "code"))
        TRY(request_spend(request, LIMIT_CODES, 1));
    return request_continue(request, ON_DATABASE, read_list);
}

/* GET /api/me/tournaments */
static enum error list_own_tournaments(struct request *request)
{
    struct player player;
    TRY(credentials_player(request, &player));
    struct tournaments list;
    TRY(tournaments_list_of(request->db, &request->arena, player.id, LIST_SIZE, &list));
    return reply_list(request, &list);
}

static const struct route routes[] = {
    {"GET", "/api/tournaments", list_tournaments, .place = ON_LOOP},
    {"GET", "/api/me/tournaments", list_own_tournaments, .place = ON_DATABASE, .needs_token = true},
    {"GET", "/api/tournaments/{id}", get_tournament, .place = ON_LOOP},
    {"GET", "/api/tournaments/{id}/games", get_games, .place = ON_DATABASE},
};

const struct resource resource_tournament_topic = {routes, COUNT_OF(routes)};

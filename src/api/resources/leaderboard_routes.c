/* The handlers of the leaderboard. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "api/json/json_write.h"
#include "api/request/exports.h"
#include "api/request/paging.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_leaderboard.h"
#include "base/text.h"
#include "store/games/heartbeat.h"
#include "store/players/players.h"

#define TYPE_CSV "text/csv; charset=utf-8"

enum {
    EXPORT_PART_SIZE = 1000
};

static const char *const truths[] = {"false", "true"};

enum format {
    FORMAT_JSON,
    FORMAT_TEXT,
    FORMAT_CSV,
    FORMAT_COUNT
};

struct listing {
    struct ladder ladder;
    struct leaders page;
    const char *next; /* the cursor, or NULL on the last page */
    bool wants_own;
    struct leader own;
};

/* How far a download of every row has come. */
struct download {
    struct ladder ladder;
    struct rung after;
};

static enum error read_mode(const struct request *request, char name[static MODE_NAME_SIZE])
{
    const char *typed = http_query(request->exchange, "mode");
    text_copy(name, MODE_NAME_SIZE, ALL_MODES);
    if (typed && strcasecmp(typed, ALL_MODES) != 0) {
        struct mode mode;
        TRY(mode_parse(typed, &mode));
        mode_name(mode, name);
    }
    return OK;
}

static enum error read_ladder(const struct request *request, struct ladder *ladder)
{
    static const char *const sorts[] = {"rating", "wins"};
    int by_wins = false;
    int period = PERIOD_ALL;
    int with_bots = true;
    TRY(read_mode(request, ladder->mode));
    TRY(request_query_choice(request, "sort", sorts, COUNT_OF(sorts), &by_wins));
    TRY(request_query_choice(request, "period", period_names, PERIOD_COUNT, &period));
    TRY(request_query_choice(request, "bots", truths, COUNT_OF(truths), &with_bots));

    ladder->period = (enum period)period;
    ladder->by_rating = !by_wins && period == PERIOD_ALL && !text_equal(ladder->mode, ALL_MODES);
    ladder->with_bots = with_bots;

    struct moment now = {0};
    if (period != PERIOD_ALL)
        TRY(heartbeat_read(request->db, &now));
    ladder->at_ms = now.now_ms;
    return OK;
}

static enum error read_rung(const struct paging *paging, struct rung *rung)
{
    const char *key = paging->fields[2];
    bool is_key = strspn(key, "0123456789abcdef") == LADDER_KEY_DIGITS &&
                  text_copy(rung->key, sizeof rung->key, key);
    bool is_rank = text_to_integer(paging->fields[1], 1, INT32_MAX, &rung->rank);
    return is_key && is_rank ? OK : paging_bad_cursor();
}

static enum error find_page(struct request *request, struct listing *listing)
{
    const struct ladder *ladder = &listing->ladder;
    const char *list = arena_printf(&request->arena, "%s_%s_%d", ladder->mode, ladder_sort(ladder),
                                    ladder->with_bots);
    struct paging paging;
    struct rung after = {0};
    TRY(paging_read(request, list, &paging));
    if (paging.fields[0])
        TRY(read_rung(&paging, &after));

    struct leaders *page = &listing->page;
    TRY(leaderboard_page(request->db, &request->arena, ladder, &after, paging.limit, page));
    if (page->has_more) {
        const struct rung *last = &page->at[page->count - 1].rung;
        listing->next =
            arena_printf(&request->arena, "%s.%" PRId64 ".%s", list, last->rank, last->key);
    }
    return OK;
}

static enum error find_own(struct request *request, const char *name, struct listing *listing)
{
    listing->wants_own = true;
    struct player player;
    enum error error = players_find_by_name(request->db, name, &player);
    if (error != OK)
        return error == ERR_NOT_FOUND ? OK : error;

    /* Where the page has the row, the two must agree on its rank. */
    for (size_t i = 0; i < listing->page.count; i++) {
        if (listing->page.at[i].player.id == player.id) {
            listing->own = listing->page.at[i];
            return OK;
        }
    }
    return leaderboard_find(request->db, &listing->ladder, player.id, &listing->own);
}

static enum error reply_as_json(struct request *request, const struct listing *listing)
{
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "mode", listing->ladder.mode);
    cJSON *rows = json_add(view, "rows", cJSON_CreateArray());
    for (size_t i = 0; i < listing->page.count; i++)
        cJSON_AddItemToArray(rows, view_leader(&listing->page.at[i]));
    json_add_text(view, "next", listing->next);
    if (listing->wants_own)
        json_add(view, "own",
                 listing->own.player.id != 0 ? view_leader(&listing->own) : cJSON_CreateNull());
    return reply_json(request, HTTP_OK, view);
}

/* A table has no place for the cursor, so a header links to the next page. */
static void link_next_page(struct request *request, const struct listing *listing,
                           const char *format)
{
    const struct ladder *ladder = &listing->ladder;
    http_reply_add_header(
        &request->reply, "Link",
        arena_printf(&request->arena,
                     "<%s/api/leaderboard?mode=%s&sort=%s&period=%s&bots=%s&format=%s&limit=%zu"
                     "&cursor=%s>; rel=\"next\"",
                     request->origin, ladder->mode, ladder->by_rating ? "rating" : "wins",
                     period_names[ladder->period], ladder->with_bots ? "true" : "false", format,
                     listing->page.count, listing->next));
}

static enum error reply_as_text(struct request *request, const struct listing *listing)
{
    struct buffer text = {0};
    view_leaders_text(&listing->ladder, &listing->page, &listing->own, &text);
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

static void name_csv(struct request *request, const struct ladder *ladder)
{
    reply_name_download(request, arena_printf(&request->arena, "leaderboard-%s.csv", ladder->mode));
}

static enum error reply_as_csv(struct request *request, const struct listing *listing)
{
    struct buffer text = {0};
    view_leaders_csv_header(&text);
    view_leaders_csv(&listing->page, &text);
    name_csv(request, &listing->ladder);
    return reply_buffer(request, HTTP_OK, TYPE_CSV, &text);
}

static enum error export_part(struct db *db, void *state, struct buffer *text, bool *last)
{
    struct download *download = state;
    struct arena arena = {0};
    struct leaders page;
    enum error error =
        leaderboard_page(db, &arena, &download->ladder, &download->after, EXPORT_PART_SIZE, &page);
    if (error == OK) {
        if (download->after.rank == 0)
            view_leaders_csv_header(text);
        view_leaders_csv(&page, text);
        *last = !page.has_more;
        if (page.has_more)
            download->after = page.at[page.count - 1].rung;
    }
    arena_finish(&arena);
    return error;
}

static enum error start_export(struct request *request)
{
    const struct download *download = request->state;
    name_csv(request, &download->ladder);
    return exports_reply(request, TYPE_CSV, export_part, download, sizeof *download);
}

static enum error reply_all_rows(struct request *request, enum format format)
{
    if (format != FORMAT_CSV)
        return FAIL(ERR_BAD_REQUEST, "\"all\" needs format=csv.");
    struct download *download = request->state = arena_alloc(&request->arena, sizeof *download);
    TRY(read_ladder(request, &download->ladder));
    TRY(db_connect(request->db)); /* once an export has begun, it can no longer answer 503 */
    return request_continue(request, ON_LOOP, start_export);
}

/* GET /api/leaderboard */
static enum error leaders_get(struct request *request)
{
    static const char *const formats[FORMAT_COUNT] = {"json", "text", "csv"};
    int format = FORMAT_JSON;
    TRY(request_query_choice(request, "format", formats, FORMAT_COUNT, &format));
    int all = false;
    TRY(request_query_choice(request, "all", truths, COUNT_OF(truths), &all));
    if (all)
        return reply_all_rows(request, (enum format)format);

    struct listing listing = {0};
    TRY(read_ladder(request, &listing.ladder));
    TRY(find_page(request, &listing));
    const char *name = http_query(request->exchange, "player");
    if (name)
        TRY(find_own(request, name, &listing));

    if (format == FORMAT_JSON)
        return reply_as_json(request, &listing);
    if (listing.next)
        link_next_page(request, &listing, formats[format]);
    return format == FORMAT_TEXT ? reply_as_text(request, &listing)
                                 : reply_as_csv(request, &listing);
}

/* GET /api/leaderboard/modes */
static enum error leaders_get_modes(struct request *request)
{
    struct mode_names modes;
    TRY(leaderboard_modes(request->db, &request->arena, &modes));

    cJSON *view = cJSON_CreateObject();
    cJSON *list = json_add(view, "modes", cJSON_CreateArray());
    for (size_t i = 0; i < modes.count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(modes.at[i]));
    return reply_json(request, HTTP_OK, view);
}

static const struct route routes[] = {
    {"GET", "/api/leaderboard", leaders_get, .place = ON_DATABASE},
    {"GET", "/api/leaderboard/modes", leaders_get_modes, .place = ON_DATABASE},
};

const struct resource resource_leaderboard = {routes, COUNT_OF(routes)};

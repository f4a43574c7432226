/* The handlers of the leaderboard. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "api/json/json_write.h"
#include "api/request/exports.h"
#include "api/request/paging.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/request/shared_replies.h"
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

static const char *const formats[FORMAT_COUNT] = {"json", "text", "csv"};

struct listing {
    /* What is asked for. */
    enum format format;
    struct ladder ladder;
    const char *list; /* the ladder's name in a cursor */
    struct rung after;
    int limit;
    const char *own_name; /* or NULL */

    struct leaders page;
    const char *next; /* the cursor, or NULL on the last page */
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
    return OK;
}

static enum error date_ladder(struct db *db, struct ladder *ladder)
{
    struct moment now = {0};
    if (ladder->period != PERIOD_ALL)
        TRY(heartbeat_read(db, &now));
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

static enum error read_range(struct request *request, struct listing *listing)
{
    const struct ladder *ladder = &listing->ladder;
    listing->list = arena_printf(&request->arena, "%s_%s_%d", ladder->mode, ladder_sort(ladder),
                                 ladder->with_bots);
    struct paging paging;
    TRY(paging_read(request, listing->list, &paging));
    listing->limit = paging.limit;
    return paging.fields[0] ? read_rung(&paging, &listing->after) : OK;
}

static enum error find_page(struct request *request, struct listing *listing)
{
    struct leaders *page = &listing->page;
    TRY(leaderboard_page(request->db, &request->arena, &listing->ladder, &listing->after,
                         listing->limit, page));
    if (page->has_more) {
        const struct rung *last = &page->at[page->count - 1].rung;
        listing->next = arena_printf(&request->arena, "%s.%" PRId64 ".%s", listing->list,
                                     last->rank, last->key);
    }
    return OK;
}

static enum error find_own(struct request *request, struct listing *listing)
{
    struct player player;
    enum error error = players_find_by_name(request->db, listing->own_name, &player);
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

static cJSON *view_listing(const struct listing *listing)
{
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "mode", listing->ladder.mode);
    cJSON *rows = json_add(view, "rows", cJSON_CreateArray());
    for (size_t i = 0; i < listing->page.count; i++)
        cJSON_AddItemToArray(rows, view_leader(&listing->page.at[i]));
    json_add_text(view, "next", listing->next);
    if (listing->own_name)
        json_add(view, "own",
                 listing->own.player.id != 0 ? view_leader(&listing->own) : cJSON_CreateNull());
    return view;
}

/* A table has no place for the cursor, so a header links to the next page. */
static void link_next_page(struct request *request, const struct listing *listing)
{
    const struct ladder *ladder = &listing->ladder;
    http_reply_add_header(
        &request->reply, "Link",
        arena_printf(&request->arena,
                     "<%s/api/leaderboard?mode=%s&sort=%s&period=%s&bots=%s&format=%s&limit=%zu"
                     "&cursor=%s>; rel=\"next\"",
                     request->origin, ladder->mode, ladder->by_rating ? "rating" : "wins",
                     period_names[ladder->period], ladder->with_bots ? "true" : "false",
                     formats[listing->format], listing->page.count, listing->next));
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

static enum error reply_all_rows(struct request *request)
{
    const struct listing *listing = request->state;
    struct download *download = request->state = arena_alloc(&request->arena, sizeof *download);
    download->ladder = listing->ladder;
    TRY(date_ladder(request->db, &download->ladder));
    TRY(db_connect(request->db)); /* once an export has begun, it can no longer answer 503 */
    return request_continue(request, ON_LOOP, start_export);
}

static enum error reply_page(struct request *request)
{
    struct listing *listing = request->state;
    TRY(date_ladder(request->db, &listing->ladder));
    TRY(find_page(request, listing));
    if (listing->own_name)
        TRY(find_own(request, listing));

    if (listing->format == FORMAT_JSON)
        return reply_json(request, HTTP_OK, view_listing(listing));
    if (listing->next)
        link_next_page(request, listing);
    return listing->format == FORMAT_TEXT ? reply_as_text(request, listing)
                                          : reply_as_csv(request, listing);
}

/* Names all that a page's reply depends on. Only its last part can hold a space. */
static const char *page_key(struct request *request, const struct listing *listing)
{
    return arena_printf(&request->arena, "leaderboard %s %s %s %" PRId64 " %s %d %s%s",
                        request->origin, formats[listing->format], listing->list,
                        listing->after.rank, listing->after.key, listing->limit,
                        listing->own_name ? "of " : "", listing->own_name ? listing->own_name : "");
}

/* GET /api/leaderboard */
static enum error leaders_get(struct request *request)
{
    struct listing *listing = request->state = arena_alloc(&request->arena, sizeof *listing);
    int format = FORMAT_JSON;
    int all = false;
    TRY(request_query_choice(request, "format", formats, FORMAT_COUNT, &format));
    TRY(request_query_choice(request, "all", truths, COUNT_OF(truths), &all));
    if (all && format != FORMAT_CSV)
        return FAIL(ERR_BAD_REQUEST, "\"all\" needs format=csv.");
    TRY(read_ladder(request, &listing->ladder));
    if (all)
        return request_continue(request, ON_DATABASE, reply_all_rows);

    listing->format = (enum format)format;
    listing->own_name = http_query(request->exchange, "player");
    TRY(read_range(request, listing));
    return shared_replies_join(request, page_key(request, listing), reply_page);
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
    {"GET", "/api/leaderboard", leaders_get, .place = ON_LOOP},
    {"GET", "/api/leaderboard/modes", leaders_get_modes, .place = ON_DATABASE},
};

const struct resource resource_leaderboard = {routes, COUNT_OF(routes)};

/*
 * How people reach a tournament: its pages, and a link and a QR code that work from other devices
 * even when the organiser has opened the site as localhost.
 */
#include <string.h>

#include "api/json/json_write.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/site/site.h"
#include "api/site/visitor_language.h"
#include "api/views/qr_code.h"
#include "net/address/lan.h"
#include "store/tournaments/tournaments.h"

enum page {
    PAGE_JOIN,
    PAGE_LIST,
    PAGE_TOURNAMENT,
    PAGE_PROJECTOR
};

struct invitation {
    const char *origin;
    const char *url;
    bool reachable; /* from other devices, as far as the server can tell */
};

/*
 * Only a caller on this machine is told its address. In a container the caller is not, and the
 * container's own address would be of no use to anyone.
 */
static const char *lan_origin(struct request *request, const char *host)
{
    if (!request->api->config.listens_everywhere ||
        !lan_is_this_machine(http_request(request->exchange)->peer))
        return NULL;
    struct lan_addresses addresses = lan_list_addresses();
    const char *port = strchr(host + strcspn(host, "]:"), ':');
    if (addresses.count == 0)
        return NULL;
    return arena_printf(&request->arena, "http://%s%s", addresses.at[0], port ? port : "");
}

static enum error find_invitation(struct request *request, struct invitation *invitation)
{
    struct tournament tournament;
    TRY(tournaments_find(request->db, request->subject, &tournament));

    const char *host = strchr(request->origin, '/') + 2;
    const char *origin = lan_is_this_machine(host) ? lan_origin(request, host) : request->origin;
    invitation->reachable = origin != NULL;
    invitation->origin = origin ? origin : request->origin;
    invitation->url = arena_printf(&request->arena, "%s/t/%s", invitation->origin, tournament.id);
    return OK;
}

/* GET /api/tournaments/{id}/invitation */
static enum error get_invitation(struct request *request)
{
    struct invitation invitation;
    TRY(find_invitation(request, &invitation));

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "url", invitation.url);
    json_add_text(view, "join_url", arena_printf(&request->arena, "%s/join", invitation.origin));
    json_add_bool(view, "reachable", invitation.reachable);
    return reply_json(request, HTTP_OK, view);
}

/* GET /api/tournaments/{id}/qr.svg */
static enum error get_qr_code(struct request *request)
{
    struct invitation invitation;
    TRY(find_invitation(request, &invitation));

    struct buffer svg = {0};
    TRY(qr_code_draw(invitation.url, &svg));
    return reply_buffer(request, HTTP_OK, "image/svg+xml", &svg);
}

static enum error reply_page(struct request *request, const char *title)
{
    static const char *const files[] = {
        [PAGE_JOIN] = "join.html",
        [PAGE_LIST] = "tournaments.html",
        [PAGE_TOURNAMENT] = "tournament.html",
        [PAGE_PROJECTOR] = "projector.html",
    };
    struct site_values values = {.origin = request->origin, .title = title};
    return site_page(request->api->site, request->exchange, files[request->route->variant], &values,
                     &request->arena, &request->reply);
}

/* GET /join and /tournaments */
static enum error get_page(struct request *request)
{
    return reply_page(request, NULL);
}

/* GET /t/{id} and /t/{id}/projector. The page itself explains a missing tournament. */
static enum error get_tournament_page(struct request *request)
{
    const struct language *language;
    TRY(visitor_language(request, &language));

    struct tournament tournament;
    enum error error = tournaments_find(request->db, request->subject, &tournament);
    TRY(reply_page(
        request, error == OK ? tournament.settings.name
                             : catalogue_find(&language->catalogue, "preview.unknown_tournament")));
    if (error == ERR_NOT_FOUND)
        request->reply.status = HTTP_NOT_FOUND;
    return OK;
}

static const struct route routes[] = {
    {"GET", "/join", get_page, .variant = PAGE_JOIN, .place = ON_LOOP},
    {"GET", "/tournaments", get_page, .variant = PAGE_LIST, .place = ON_LOOP},
    {"GET", "/t/{id}", get_tournament_page, .variant = PAGE_TOURNAMENT, .place = ON_DATABASE},
    {"GET", "/t/{id}/projector", get_tournament_page, .variant = PAGE_PROJECTOR,
     .place = ON_DATABASE},
    {"GET", "/api/tournaments/{id}/invitation", get_invitation, .place = ON_DATABASE},
    {"GET", "/api/tournaments/{id}/qr.svg", get_qr_code, .place = ON_DATABASE},
};

const struct resource resource_tournament_pages = {routes, COUNT_OF(routes)};

#include "api/routes.h"

#include "api/account.h"
#include "api/games.h"
#include "api/leaders.h"
#include "api/metrics.h"
#include "api/operations.h"
#include "api/pages.h"
#include "api/polls.h"
#include "api/positions.h"
#include "api/profiles.h"
#include "api/records.h"
#include "api/sign_in.h"
#include "api/sockets.h"

#define OPEN false
#define TOKEN true

/* clang-format off */
const struct route routes[] = {
    {"POST",   "/api/games",               games_create,           ON_LOOP,     "mode opponent mark first name clock rated level labels", OPEN, LIMIT_GAMES},
    {"GET",    "/api/games/{id}",          polls_get_game,         ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"PATCH",  "/api/games/{id}",          games_label,            ON_LOOP,     "labels",   TOKEN, LIMIT_NONE},
    {"POST",   "/api/games/{id}/join",     games_join,             ON_LOOP,     "name",     OPEN,  LIMIT_NONE},
    {"POST",   "/api/games/{id}/moves",    games_move,             ON_LOOP,     "move ply", TOKEN, LIMIT_NONE},
    {"POST",   "/api/games/{id}/resign",   games_resign,           ON_LOOP,     "",         TOKEN, LIMIT_NONE},
    {"POST",   "/api/games/{id}/abort",    games_abort,            ON_LOOP,     "",         TOKEN, LIMIT_NONE},
    {"POST",   "/api/games/{id}/draw",     games_offer,            ON_LOOP,     "",         TOKEN, LIMIT_NONE},
    {"DELETE", "/api/games/{id}/draw",     games_offer,            ON_LOOP,     "",         TOKEN, LIMIT_NONE},
    {"POST",   "/api/games/{id}/takeback", games_offer,            ON_LOOP,     "",         TOKEN, LIMIT_NONE},
    {"DELETE", "/api/games/{id}/takeback", games_offer,            ON_LOOP,     "",         TOKEN, LIMIT_NONE},
    {"POST",   "/api/games/{id}/rematch",  games_offer,            ON_LOOP,     "",         TOKEN, LIMIT_GAMES},
    {"DELETE", "/api/games/{id}/rematch",  games_offer,            ON_LOOP,     "",         TOKEN, LIMIT_NONE},
    {"GET",    "/api/games/{id}/ws",       sockets_open,           ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/games/{id}/qr.svg",   pages_get_qr_code,      ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/lobby",               games_get_lobby,        ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},

    {"POST",   "/api/players",             account_create,         ON_DATABASE, "name bot", OPEN,  LIMIT_PLAYERS},
    {"GET",    "/api/me",                  account_get,            ON_DATABASE, NULL,       TOKEN, LIMIT_NONE},
    {"PATCH",  "/api/me",                  account_rename,         ON_DATABASE, "name",     TOKEN, LIMIT_GAMES},
    {"DELETE", "/api/me",                  account_delete,         ON_DATABASE, "",         TOKEN, LIMIT_NONE},
    {"PUT",    "/api/me/password",         sign_in_set_password,   ON_DATABASE, "password current", TOKEN, LIMIT_SIGN_IN},
    {"POST",   "/api/me/transfers",        sign_in_transfer,       ON_DATABASE, "",         TOKEN, LIMIT_GAMES},
    {"GET",    "/api/session",             sign_in_get_session,    ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"POST",   "/api/sessions",            sign_in_create_session, ON_DATABASE, "name password code", OPEN,  LIMIT_SIGN_IN},
    {"DELETE", "/api/sessions/current",    sign_in_delete_session, ON_DATABASE, "",         TOKEN, LIMIT_NONE},

    {"GET",    "/api/me/games",            profiles_get_own_games, ON_DATABASE, NULL,       TOKEN, LIMIT_NONE},
    {"GET",    "/api/players/{name}",      profiles_get,           ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/players/{name}/games", profiles_get_games,     ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/players/{name}/ratings", profiles_get_ratings,   ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/leaderboard",         leaders_get,            ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/leaderboard/modes",   leaders_get_modes,      ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/games/{id}/record",   records_get,            ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"POST",   "/api/records",             records_read,           ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},

    {"GET",    "/api/modes",               positions_get_modes,    ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/position",            positions_get,          ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/api/analysis",            positions_analyse,      ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},

    {"GET",    "/api/openapi.json",        pages_get_asset,        ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/healthz",                 operations_get_health,  ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/readyz",                  operations_get_ready,   ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/metrics",                 metrics_get,            ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},

    {"GET",    "/",                        pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/g/{id}",                  pages_get_game,         ON_DATABASE, NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/player/{name}",           pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/leaderboard",             pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/help",                    pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/analysis",                pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/learn",                   pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/signin",                  pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/reference",               pages_get,              ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/assets/*",                pages_get_asset,        ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/favicon.ico",             pages_get_asset,        ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/manifest.webmanifest",    pages_get_asset,        ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
    {"GET",    "/robots.txt",              pages_get_asset,        ON_LOOP,     NULL,       OPEN,  LIMIT_NONE},
};
/* clang-format on */

const size_t route_count = COUNT_OF(routes);

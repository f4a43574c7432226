/* Every resource, in the order that routes are tried. X(name) stands for `resource_name`. */
#pragma once

#include "api/request/route.h"

/* clang-format off */
#define RESOURCES(X) \
    X(games) \
    X(game_list) \
    X(game_topic) \
    X(lobby_topic) \
    X(inbox_topic) \
    X(tournaments) \
    X(tournament_topic) \
    X(tournament_pages) \
    X(sockets) \
    X(pages) \
    X(accounts) \
    X(sessions) \
    X(push) \
    X(privacy) \
    X(profiles) \
    X(leaderboard) \
    X(records) \
    X(positions) \
    X(puzzles) \
    X(attempts) \
    X(review_topic) \
    X(moderation) \
    X(personal_data) \
    X(health) \
    X(metrics)
/* clang-format on */

/* The route at `index`, counting through all resources, or NULL after the last. */
const struct route *resource_list_route_at(size_t index);

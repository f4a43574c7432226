/* The handlers that show what a player has done. */
#pragma once

#include "api/request.h"

handler profiles_get;
handler profiles_get_ratings;
handler profiles_get_games;
handler profiles_get_own_games;

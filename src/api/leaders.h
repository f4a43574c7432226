/* The handlers of the leaderboard. */
#pragma once

#include "api/request.h"

handler leaders_get;
handler leaders_get_modes;

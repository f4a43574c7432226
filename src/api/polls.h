/* Reading a game, at once or by a long poll, which holds no thread and no database connection. */
#pragma once

#include "api/request.h"

handler polls_get_game;

/* What the server says of itself: whether it is alive, and whether it is ready. */
#pragma once

#include "api/request.h"

handler operations_get_health;
handler operations_get_ready;

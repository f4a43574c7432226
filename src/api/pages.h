/* The routes that are for browsers: pages, their assets, and a game's QR code. */
#pragma once

#include "api/request.h"

/* The page that the route's first segment names. */
handler pages_get;

handler pages_get_game;
handler pages_get_not_found;
handler pages_get_asset;
handler pages_get_qr_code;

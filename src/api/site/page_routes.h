/* The routes that are for browsers: pages, their assets, and a game's QR code. */
#pragma once

#include "api/request/request.h"

handler pages_get_not_found;

/* Stands in for any page of a closed site. */
handler pages_ask_for_invitation;

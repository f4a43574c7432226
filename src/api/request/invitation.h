/* A closed site lets in its players, and whoever has its invitation code. */
#pragma once

#include "api/request/request.h"

/* Fails with ERR_USAGE unless the code is safe in a link and a cookie, and too long to guess. */
enum error invitation_check_code(const char *code);

/*
 * Whether the site is open, or the request has the code: in the header Noughts-Invitation, a
 * cookie, or ?invitation=, which also sets that cookie.
 */
bool invitation_admits(struct request *request);

/* Whether the caller's token is a player's. It needs `request->db`. */
enum error invitation_find_member(struct request *request, bool *is_member);

/* Whose share of the search threads a request uses. */
#pragma once

#include "api/request/request.h"

/*
 * The group is the caller's address, and the member its token, if it has one. The token is not
 * checked: made-up ones can only take turns from others at the same address.
 */
void sharing_find_owner(struct request *request, uint64_t owner[static OWNER_LEVELS]);

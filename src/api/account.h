/* The handlers by which a player is made, renamed and deleted. */
#pragma once

#include "api/request.h"

handler account_create;
handler account_get;
handler account_rename;
handler account_delete;

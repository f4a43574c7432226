/* The handlers that write a game as a text file, and read one back. */
#pragma once

#include "api/request.h"

handler records_get;
handler records_read;

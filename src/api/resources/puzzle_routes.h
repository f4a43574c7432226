/* The routes that hand out puzzles. */
#pragma once

#include "api/request/request.h"
#include "puzzle/puzzle.h"

/* The puzzle that the path names. Fails with ERR_NOT_FOUND. */
enum error puzzles_find(const struct request *request, const struct puzzle **puzzle);

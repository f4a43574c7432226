/*
 * Expected failures. A function that can fail returns an `enum error`, and leaves a sentence that
 * names the cause beside it, for each thread, as errno does:
 *
 *     return FAIL(ERR_BAD_CELL, "%s is off the board.", name);
 *
 * That sentence is for programmers and operators. A page makes its own, from the error's code and
 * its params, so a failure that a visitor can meet gives those where the code alone says too
 * little.
 */
#pragma once

#include "base/macros.h"

/* Name, HTTP status, stable code, title. */
#define ERRORS(X)                                                                                  \
    X(ERR_BAD_REQUEST, 400, "bad_request", "Bad request")                                          \
    X(ERR_BAD_MODE, 400, "bad_mode", "Unknown mode")                                               \
    X(ERR_BAD_NAME, 400, "bad_name", "Unusable name")                                              \
    X(ERR_BAD_CELL, 400, "bad_cell", "Not a cell")                                                 \
    X(ERR_BAD_RECORD, 400, "bad_record", "Unreadable record")                                      \
    X(ERR_UNAUTHORIZED, 401, "unauthorized", "Not signed in")                                      \
    X(ERR_BAD_LOGIN, 401, "bad_login", "Sign-in failed")                                           \
    X(ERR_NOT_A_PLAYER, 403, "not_a_player", "Not a player of this game")                          \
    X(ERR_CROSS_SITE, 403, "cross_site", "Request from another site")                              \
    X(ERR_NOT_ALLOWED, 403, "not_allowed", "Not allowed")                                          \
    X(ERR_BANNED, 403, "banned", "Banned")                                                         \
    X(ERR_NOT_FOUND, 404, "not_found", "Not found")                                                \
    X(ERR_METHOD_NOT_ALLOWED, 405, "method_not_allowed", "Method not allowed")                     \
    X(ERR_NOT_STARTED, 409, "not_started", "The game has not started")                             \
    X(ERR_GAME_OVER, 409, "game_over", "The game is over")                                         \
    X(ERR_NOT_YOUR_TURN, 409, "not_your_turn", "Not your turn")                                    \
    X(ERR_STALE_PLY, 409, "stale_ply", "The game has moved on")                                    \
    X(ERR_GAME_FULL, 409, "game_full", "The game is full")                                         \
    X(ERR_NAME_TAKEN, 409, "name_taken", "Name taken")                                             \
    X(ERR_NO_OFFER, 409, "no_offer", "No such offer")                                              \
    X(ERR_CHOICE_DUE, 409, "choice_due", "A side must be chosen")                                  \
    X(ERR_TOO_LATE, 409, "too_late", "Too late to abort")                                          \
    X(ERR_WRONG_PLAYER, 409, "wrong_player", "Not the expected player")                            \
    X(ERR_TOO_LARGE, 413, "too_large", "Too large")                                                \
    X(ERR_CELL_TAKEN, 422, "cell_taken", "Cell taken")                                             \
    X(ERR_WRONG_BOARD, 422, "wrong_board", "Wrong board")                                          \
    X(ERR_ILLEGAL_MOVE, 422, "illegal_move", "Illegal move")                                       \
    X(ERR_FORBIDDEN_MOVE, 422, "forbidden_move", "Forbidden move")                                 \
    X(ERR_RATE_LIMITED, 429, "rate_limited", "Too many requests")                                  \
    X(ERR_INTERNAL, 500, "internal", "Internal error")                                             \
    X(ERR_UNAVAILABLE, 503, "unavailable", "Service unavailable")                                  \
    X(ERR_USAGE, 400, "usage", "Wrong command line")

enum error {
    OK,
#define X(name, status, code, title) name,
    ERRORS(X)
#undef X
};

enum {
    ERROR_DETAIL_SIZE = 400,
    ERROR_MAX_PARAMS = 5,
    ERROR_PARAM_SIZE = 24,
};

/* A fact about a failure. It is a number unless it has text. */
struct error_param {
    const char *name; /* a constant; NULL ends a list */
    int number;
    char text[ERROR_PARAM_SIZE];
};

/* An error and its sentence by value, to keep for later or to hand to another thread. */
struct failure {
    enum error error;
    char detail[ERROR_DETAIL_SIZE];
    struct error_param params[ERROR_MAX_PARAMS + 1];
};

/* Yields `error`, with the sentence that explains it. The arguments may use error_detail(). */
#define FAIL(error, ...) (error_explain(__VA_ARGS__), (error))

/*
 * FAIL with params. A "cause" tells apart the failures that share a code:
 *
 *     FAIL_BECAUSE(ERR_BAD_NAME, "slash", "A name cannot hold a slash.")
 *     FAIL_WITH(ERR_BAD_NAME, PARAMS(param_cause("too_long"), param_number("max", 20)), "...")
 */
#define PARAMS(...) ((const struct error_param[]){__VA_ARGS__, {0}})
#define FAIL_WITH(error, params, ...)                                                              \
    (error_explain(__VA_ARGS__), error_add_params(params), (error))
#define FAIL_BECAUSE(error, cause, ...) FAIL_WITH(error, PARAMS(param_cause(cause)), __VA_ARGS__)

/* Says where the latest failure happened: it gets a new sentence, and keeps its params too. */
#define FAIL_AT(error, params, ...) (error_reword(__VA_ARGS__), error_add_params(params), (error))

/* Returns from the caller if `call` fails. Use it where nothing needs releasing. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        enum error try_error = (call);                                                             \
        if (try_error != OK)                                                                       \
            return try_error;                                                                      \
    } while (0)

/* Sets this thread's sentence, with no params. Bytes that are not printable UTF-8 are replaced. */
void error_explain(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same, but it keeps the params. */
void error_reword(const char *format, ...) PRINTF_LIKE(1, 2);

void error_add_params(const struct error_param *params);

/* Text that is too long is cut short. */
struct error_param param_text(const char *name, const char *text);
struct error_param param_number(const char *name, int number);
struct error_param param_cause(const char *cause);

/* The sentence of this thread's latest failure. */
const char *error_detail(void);

int error_status(enum error error);
const char *error_code(enum error error);
const char *error_title(enum error error);

/* Keeps `error`, which may be OK, with this thread's sentence. */
void failure_keep(struct failure *failure, enum error error);

/* Makes a kept failure this thread's latest, and returns its error. */
enum error failure_raise(const struct failure *failure);

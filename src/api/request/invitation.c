#include "api/request/invitation.h"

#include <ctype.h>

#include "api/request/credentials.h"

enum {
    MIN_CODE_LENGTH = 12,
    MAX_CODE_LENGTH = 100
};

enum error invitation_check_code(const char *code)
{
    size_t length = 0;
    while (isalnum((unsigned char)code[length]) || code[length] == '-')
        length++;
    if (code[length] || length < MIN_CODE_LENGTH || length > MAX_CODE_LENGTH)
        return FAIL(ERR_USAGE, "--invitation must be %d to %d letters, digits and hyphens.",
                    MIN_CODE_LENGTH, MAX_CODE_LENGTH);
    return OK;
}

/* People type it on phones, which add capitals and a trailing space. */
static struct token_hash hash_code(const char *typed)
{
    char code[MAX_CODE_LENGTH + 2] = "";
    size_t length = 0;
    for (; *typed && length <= MAX_CODE_LENGTH; typed++) {
        if (*typed != ' ')
            code[length++] = (char)tolower((unsigned char)*typed);
    }
    return secret_hash(code);
}

static bool is_code(const struct request *request, const char *given)
{
    if (!given)
        return false;
    struct token_hash hashes[] = {hash_code(given), hash_code(request->api->config.invitation)};
    return secret_hash_equal(&hashes[0], &hashes[1]);
}

bool invitation_admits(struct request *request)
{
    const struct api_config *config = &request->api->config;
    if (!config->invitation)
        return true;

    const char *cookie =
        arena_printf(&request->arena, "noughts_invitation_%d", config->site_number);
    if (is_code(request, http_query(request->exchange, "invitation"))) {
        credentials_keep_cookie(request, cookie, config->invitation);
        return true;
    }
    return is_code(request, http_cookie(request->exchange, cookie)) ||
           is_code(request, http_header(request->exchange, "Noughts-Invitation"));
}

enum error invitation_find_member(struct request *request, bool *is_member)
{
    struct player player;
    enum error error = credentials_player(request, &player); /* a banned player may still read */
    *is_member = error == OK;
    return error == ERR_UNAUTHORIZED ? OK : error;
}

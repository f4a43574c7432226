#include "api/site/visitor_language.h"

#include "api/request/reply.h"
#include "api/site/site.h"
#include "base/text.h"

enum {
    COOKIE_LIFE_S = 400 * 24 * 60 * 60 /* the longest that browsers allow */
};

enum error visitor_language(struct request *request, const struct language **language)
{
    return site_language(request->api->site, request->exchange, &request->arena, language);
}

/* A broken catalogue stops the pages, but must not stop the API. */
const struct name_words *visitor_name_words(struct request *request)
{
    const struct language *language;
    return visitor_language(request, &language) == OK ? &language->name_words : NULL;
}

/* Pages may read the cookie, but do not write it: Safari would forget theirs within a week. */
enum error visitor_language_put(struct request *request)
{
    struct languages languages;
    TRY(site_languages(request->api->site, &request->arena, &languages));
    const struct language *language = languages_find(&languages, request->subject);
    if (!language)
        return FAIL(ERR_NOT_FOUND, "The site has no language \"%.40s\".", request->subject);

    bool secure = text_starts_with(request->origin, "https:");
    http_reply_add_header(&request->reply, "Set-Cookie",
                          arena_printf(&request->arena,
                                       SITE_LANGUAGE_COOKIE
                                       "=%s; Path=/; Max-Age=%d; SameSite=Lax%s",
                                       language->tag, COOKIE_LIFE_S, secure ? "; Secure" : ""));
    return reply_no_content(request);
}

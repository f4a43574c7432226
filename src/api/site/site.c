#include "api/site/site.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "api/site/prepared_page.h"
#include "api/site/source_text.h"
#include "base/memory.h"
#include "base/text.h"

extern const struct embedded_folder embedded_www;
extern const struct embedded_folder embedded_openapi;

static const char cache_for_good[] = "public, max-age=31536000, immutable";
static const char cache_and_ask[] = "no-cache";

static const char manifest[] = "manifest.webmanifest";
static const char service_worker[] = "pages/service-worker.js";

/* Each is served at the root, under the last part of its name. */
static const char *const root_files[] = {manifest, service_worker, "favicon.ico", "robots.txt"};

struct kept_page {
    struct arena arena;
    const struct prepared_page *page;
};

struct site {
    struct arena arena; /* all that follows */
    struct site_files files;
    struct site_settings settings;
    const char *asset_hash;
    struct site_content openapi;

    /* A live folder has none of these. */
    struct languages languages;
    struct failure languages_failure;
    struct site_content *assets;        /* one for each file */
    _Atomic(struct kept_page *) *pages; /* one for each file in each language, made on first use */
};

enum error site_languages(const struct site *site, struct arena *arena, struct languages *languages)
{
    if (site->files.live_folder) {
        struct embedded_folder catalogues;
        TRY(site_files_catalogues(site->files, arena, &catalogues));
        return languages_read(languages, arena, &catalogues, site->settings.name);
    }
    *languages = site->languages;
    return failure_raise(&site->languages_failure);
}

static const struct language *language_of_visitor(const struct languages *languages,
                                                  const struct http_exchange *exchange)
{
    const struct language *language =
        languages_find(languages, http_cookie(exchange, SITE_LANGUAGE_COOKIE));
    if (!language)
        language = languages_negotiate(languages, http_header(exchange, "Accept-Language"));
    if (!language)
        language = languages_find(languages, http_query(exchange, "lang"));
    return language ? language : &languages->at[0];
}

enum error site_language(const struct site *site, const struct http_exchange *exchange,
                         struct arena *arena, const struct language **language)
{
    struct languages languages;
    TRY(site_languages(site, arena, &languages));
    *language = language_of_visitor(&languages, exchange);
    return OK;
}

static void destroy_kept_page(struct kept_page *kept)
{
    if (kept)
        arena_finish(&kept->arena);
    free(kept);
}

/* Two threads may prepare the same page at once. The first to finish keeps its own. */
static enum error find_kept_page(const struct site *site, const struct site_template *template,
                                 const char *name, const struct prepared_page **page)
{
    const struct embedded_folder *folder = site->files.embedded;
    const struct embedded_file *file = embedded_find(folder, name);
    if (!file)
        return site_files_not_found(name);
    size_t place = (size_t)(template->language - site->languages.at) * folder->count +
                   (size_t)(file - folder->files);

    if (!atomic_load(&site->pages[place])) {
        struct kept_page *made = memory_alloc(sizeof *made);
        struct kept_page *none = NULL;
        enum error error = prepared_page_make(template, name, &made->arena, &made->page);
        if (error != OK || !atomic_compare_exchange_strong(&site->pages[place], &none, made))
            destroy_kept_page(made);
        TRY(error);
    }
    *page = atomic_load(&site->pages[place])->page;
    return OK;
}

static bool is_dialog(const char *name)
{
    return text_starts_with(name, "dialogs/");
}

/* A dialog must match the page that opens it, so only its address says what language it is in. */
static enum error reply_filled_in(const struct site *site, const struct http_exchange *exchange,
                                  const char *name, const struct site_values *values,
                                  struct arena *arena, struct http_reply *reply)
{
    struct languages languages;
    TRY(site_languages(site, arena, &languages));
    const struct language *language = is_dialog(name)
                                          ? languages_find(&languages, http_query(exchange, "lang"))
                                          : language_of_visitor(&languages, exchange);
    if (!language)
        return FAIL(ERR_NOT_FOUND, "The site has %s only in its own languages.", name);

    const struct site_template template = {
        site->files, site->asset_hash, site->settings, &languages, language, arena,
    };
    const struct prepared_page *page = NULL;
    TRY(site->files.live_folder ? prepared_page_make(&template, name, arena, &page)
                                : find_kept_page(site, &template, name, &page));

    struct site_content content =
        prepared_page_content(page, values, site_content_takes_gzip(exchange), arena);
    content.language = language->tag;
    content.is_negotiated = !is_dialog(name);
    bool is_fixed = is_dialog(name) && !site->files.live_folder;
    site_content_reply(&content, exchange, is_fixed ? cache_for_good : cache_and_ask, reply);
    return OK;
}

static bool is_filled_in(const char *name)
{
    return is_dialog(name) || text_equal(name, manifest) || text_equal(name, service_worker);
}

/* Puts each sheet that a sheet imports in the place of its @import, to send them as one. */
static enum error join_styles(const struct site *site, const char *text, struct arena *arena,
                              const char **joined)
{
    static const char import[] = "@import \"";
    const char *done = "";
    for (const char *at; (at = strstr(text, import)); text = strchrnul(at, '\n')) {
        const char *name = at + strlen(import);
        struct embedded_file file = {0};
        TRY(site_files_read(site->files,
                            arena_printf(arena, "css/%.*s", (int)strcspn(name, "\""), name), arena,
                            &file));
        done = arena_printf(arena, "%s%.*s%s", done, (int)(at - text), text,
                            source_text_shorten_style(arena, (const char *)file.bytes));
    }
    *joined = arena_printf(arena, "%s%s", done, text);
    return OK;
}

/* Pages and their parts are of no use until they are filled in, and catalogues only to fill them.
 */
static enum error make_asset(const struct site *site, const char *name, struct arena *arena,
                             struct site_content *content)
{
    const char *extension = strrchr(name, '.') ? strrchr(name, '.') : "";
    if (text_equal(extension, ".html") || text_starts_with(name, "locales/"))
        return site_files_not_found(name);

    struct embedded_file file = {0};
    TRY(site_files_read(site->files, name, arena, &file));
    const char *text = NULL;
    if (site->files.embedded && text_equal(extension, ".js"))
        text = source_text_shorten_script(arena, (const char *)file.bytes);
    if (text_equal(extension, ".css"))
        TRY(join_styles(site, source_text_shorten_style(arena, (const char *)file.bytes), arena,
                        &text));
    *content = text ? site_content_make(arena, name, text, strlen(text))
                    : site_content_make(arena, name, file.bytes, file.length);
    return OK;
}

static enum error find_asset(const struct site *site, const char *name, struct arena *arena,
                             struct site_content *content)
{
    if (site->files.live_folder)
        return make_asset(site, name, arena, content);
    const struct embedded_file *file = embedded_find(site->files.embedded, name);
    if (!file || !site->assets[file - site->files.embedded->files].type)
        return site_files_not_found(name);
    *content = site->assets[file - site->files.embedded->files];
    return OK;
}

static uint64_t hash_files(const struct embedded_folder *folder)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < folder->count; i++) {
        const struct embedded_file *file = &folder->files[i];
        uint64_t parts[] = {hash, text_hash(file->name, strlen(file->name)),
                            text_hash(file->bytes, file->length)};
        hash = text_hash(parts, sizeof parts);
    }
    return hash;
}

static struct site *create_empty(struct site_settings settings)
{
    struct site *site = memory_alloc(sizeof *site);
    site->settings = settings;
    const struct embedded_file *openapi = &embedded_openapi.files[0];
    site->openapi = site_content_make(&site->arena, openapi->name, openapi->bytes, openapi->length);
    return site;
}

struct site *site_create_from(const struct embedded_folder *files, struct site_settings settings)
{
    struct site *site = create_empty(settings);
    struct arena *arena = &site->arena;
    site->files.embedded = files;
    site->asset_hash = arena_printf(arena, "%016" PRIx64, hash_files(files));
    failure_keep(&site->languages_failure,
                 languages_read(&site->languages, arena, files, settings.name));
    site->pages = arena_alloc(arena, site->languages.count * files->count * sizeof *site->pages);
    site->assets = arena_alloc(arena, files->count * sizeof *site->assets);
    for (size_t i = 0; i < files->count; i++)
        make_asset(site, files->files[i].name, arena, &site->assets[i]);
    return site;
}

struct site *site_create(const char *live_folder_or_null, struct site_settings settings)
{
    if (!live_folder_or_null)
        return site_create_from(&embedded_www, settings);
    struct site *site = create_empty(settings);
    site->files.live_folder = arena_printf(&site->arena, "%s", live_folder_or_null);
    site->asset_hash = "live";
    return site;
}

void site_destroy(struct site *site)
{
    for (size_t i = 0; site->pages && i < site->languages.count * site->files.embedded->count; i++)
        destroy_kept_page(site->pages[i]);
    arena_finish(&site->arena);
    free(site);
}

static const char *root_file_at(const char *path)
{
    for (size_t i = 0; path[0] == '/' && i < COUNT_OF(root_files); i++) {
        const char *slash = strrchr(root_files[i], '/');
        if (text_equal(path + 1, slash ? slash + 1 : root_files[i]))
            return root_files[i];
    }
    return NULL;
}

enum error site_asset(const struct site *site, const struct http_exchange *exchange,
                      const char *path, struct arena *arena, struct http_reply *reply)
{
    const char *hashed = arena_printf(arena, "/assets/%s/", site->asset_hash);
    bool is_hashed = text_starts_with(path, hashed);
    const char *name = is_hashed ? path + strlen(hashed) : root_file_at(path);
    if (name && is_filled_in(name))
        return reply_filled_in(site, exchange, name, &(struct site_values){0}, arena, reply);

    struct site_content content;
    if (name)
        TRY(find_asset(site, name, arena, &content));
    else if (text_equal(path, "/api/openapi.json"))
        content = site->openapi;
    else
        return site_files_not_found(path);

    bool is_fixed = is_hashed && !site->files.live_folder;
    site_content_reply(&content, exchange, is_fixed ? cache_for_good : cache_and_ask, reply);
    return OK;
}

/* Before version 15.4, Safari did not count the page's own WebSockets as 'self'. */
static const char *own_sockets(const char *origin, struct arena *arena)
{
    static const char host_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-:";
    const char *scheme_end = origin ? strstr(origin, "://") : NULL;
    const char *host = scheme_end ? scheme_end + strlen("://") : "";
    if (!host[0] || host[strspn(host, host_characters)])
        return "";
    return arena_printf(arena, " ws://%s wss://%s", host, host);
}

enum error site_page(const struct site *site, const struct http_exchange *exchange,
                     const char *file, const struct site_values *values, struct arena *arena,
                     struct http_reply *reply)
{
    TRY(reply_filled_in(site, exchange, file, values, arena, reply));
    http_reply_add_header(reply, "Content-Security-Policy",
                          arena_printf(arena,
                                       "default-src 'self'; connect-src 'self'%s; "
                                       "img-src 'self' data:; object-src 'none'; base-uri 'none'; "
                                       "form-action 'self'; frame-ancestors 'none'",
                                       own_sockets(values->origin, arena)));
    /* A game's address is its invitation. "no-referrer" would also blank our own posts' Origin. */
    http_reply_add_header(reply, "Referrer-Policy", "same-origin");
    http_reply_add_header(reply, "Permissions-Policy", "camera=(), geolocation=(), microphone=()");
    return OK;
}

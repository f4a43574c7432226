#include "api/site/site.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "api/site/site_content.h"
#include "api/site/source_text.h"
#include "base/memory.h"
#include "base/text.h"

extern const struct embedded_folder embedded_www;
extern const struct embedded_folder embedded_openapi;

static const char cache_for_good[] = "public, max-age=31536000, immutable";
static const char cache_and_ask[] = "no-cache";

static const char catalogue_file[] = "locales/en.json";
static const char manifest[] = "manifest.webmanifest";
static const char service_worker[] = "pages/service-worker.js";

/* Each is served at the root, under the last part of its name. */
static const char *const root_files[] = {manifest, service_worker, "favicon.ico", "robots.txt"};

struct site {
    struct arena arena; /* all that follows */
    const char *live_folder;
    struct site_settings settings;
    const struct embedded_folder *files;
    struct site_content *contents; /* one for each of the files */
    struct site_content openapi;
    struct catalogue catalogue;
    struct failure catalogue_failure;
    const char *asset_hash;
};

/* A page that is being filled in. */
struct page {
    struct site_template filling;
    const struct site *site;
    struct arena *arena;
};

static enum error not_found(const char *name)
{
    return FAIL(ERR_NOT_FOUND, "The site has no file %s.", name);
}

static enum error read_live_file(const char *folder, const char *name, struct arena *arena,
                                 struct embedded_file *file)
{
    /* No part of the name may lead out of the folder, or to a hidden file. */
    bool allowed = name[0] != '.' && !strstr(name, "/.");
    FILE *stream = allowed ? fopen(arena_printf(arena, "%s/%s", folder, name), "re") : NULL;
    if (!stream)
        return not_found(name);

    struct stat facts;
    bool is_file = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    size_t size = is_file ? (size_t)facts.st_size : 0;
    unsigned char *bytes = arena_alloc(arena, size + 1);
    *file = (struct embedded_file){name, bytes, fread(bytes, 1, size, stream)};
    fclose(stream);
    return is_file ? OK : not_found(name);
}

static enum error read_file(const struct site *site, const char *name, struct arena *arena,
                            struct embedded_file *file)
{
    if (site->live_folder)
        return read_live_file(site->live_folder, name, arena, file);
    const struct embedded_file *found = embedded_find(site->files, name);
    if (!found)
        return not_found(name);
    *file = *found;
    return OK;
}

static enum error read_catalogue(const struct site *site, struct arena *arena,
                                 struct catalogue *catalogue)
{
    struct embedded_file file = {0};
    TRY(read_file(site, catalogue_file, arena, &file));
    TRY(catalogue_read(catalogue, arena, (const char *)file.bytes));
    if (site->settings.name)
        catalogue_name_site(catalogue, arena, site->settings.name);
    return OK;
}

enum error site_catalogue(const struct site *site, struct arena *arena, struct catalogue *catalogue)
{
    if (site->live_folder)
        return read_catalogue(site, arena, catalogue);
    *catalogue = site->catalogue;
    return failure_raise(&site->catalogue_failure);
}

static enum error read_text(const struct site_template *filling, const char *name,
                            const char **text)
{
    const struct page *page = CONTAINER_OF(filling, const struct page, filling);
    struct embedded_file file = {0};
    TRY(read_file(page->site, name, page->arena, &file));
    *text = (const char *)file.bytes;
    if (!strstr(*text, "<pre")) /* elsewhere in a page, indentation means nothing */
        *text = source_text_shorten(page->arena, *text);
    return OK;
}

static enum error make_page(const struct site *site, const char *name, struct site_values values,
                            struct arena *arena, struct site_content *content)
{
    struct catalogue catalogue;
    TRY(site_catalogue(site, arena, &catalogue));
    struct page page = {
        {read_text, site->asset_hash, &catalogue, values, site->settings}, site, arena};
    struct buffer text = {0};
    enum error error = site_template_fill(&page.filling, name, &text);
    if (error == OK) {
        void *kept = memcpy(arena_alloc(arena, text.length), buffer_text(&text), text.length);
        *content = site_content_make(arena, name, kept, text.length);
    }
    buffer_finish(&text);
    return error;
}

/* Pages and their parts are of no use until they are filled in. */
static enum error make_asset(const struct site *site, const char *name, struct arena *arena,
                             struct site_content *content)
{
    const char *extension = strrchr(name, '.');
    if (extension && text_equal(extension, ".html"))
        return not_found(name);
    if (text_equal(name, manifest) || text_equal(name, service_worker))
        return make_page(site, name, (struct site_values){0}, arena, content);

    struct embedded_file file = {0};
    TRY(read_file(site, name, arena, &file));
    bool is_script = extension && text_equal(extension, ".js");
    bool is_style = extension && text_equal(extension, ".css");
    if ((is_script || is_style) && !site->live_folder) {
        const char *source = (const char *)file.bytes;
        const char *text = is_script ? source_text_shorten_script(arena, source)
                                     : source_text_shorten(arena, source);
        *content = site_content_make(arena, name, text, strlen(text));
    } else {
        *content = site_content_make(arena, name, file.bytes, file.length);
    }
    return OK;
}

static enum error find_asset(const struct site *site, const char *name, struct arena *arena,
                             struct site_content *content)
{
    if (site->live_folder)
        return make_asset(site, name, arena, content);
    const struct embedded_file *file = embedded_find(site->files, name);
    if (!file || !site->contents[file - site->files->files].type)
        return not_found(name);
    *content = site->contents[file - site->files->files];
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
    site->files = files;
    site->asset_hash = arena_printf(&site->arena, "%016" PRIx64, hash_files(files));
    failure_keep(&site->catalogue_failure, read_catalogue(site, &site->arena, &site->catalogue));
    site->contents = arena_alloc(&site->arena, files->count * sizeof *site->contents);
    for (size_t i = 0; i < files->count; i++)
        make_asset(site, files->files[i].name, &site->arena, &site->contents[i]);
    return site;
}

struct site *site_create(const char *live_folder_or_null, struct site_settings settings)
{
    if (!live_folder_or_null)
        return site_create_from(&embedded_www, settings);
    struct site *site = create_empty(settings);
    site->live_folder = arena_printf(&site->arena, "%s", live_folder_or_null);
    site->asset_hash = "live";
    return site;
}

void site_destroy(struct site *site)
{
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
    struct site_content content;
    if (is_hashed)
        TRY(find_asset(site, path + strlen(hashed), arena, &content));
    else if (root_file_at(path))
        TRY(find_asset(site, root_file_at(path), arena, &content));
    else if (text_equal(path, "/api/openapi.json"))
        content = site->openapi;
    else
        return not_found(path);

    bool is_fixed = is_hashed && !site->live_folder;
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
    struct site_content content;
    TRY(make_page(site, file, *values, arena, &content));
    site_content_reply(&content, exchange, cache_and_ask, reply);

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

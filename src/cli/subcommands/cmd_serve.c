/* noughts serve */
#include <string.h>

#include "api/request/invitation.h"
#include "api/request/origin.h"
#include "base/clock.h"
#include "cli/addresses.h"
#include "cli/database.h"
#include "cli/server.h"
#include "cli/subcommand_list.h"
#include "cli/text_file.h"
#include "net/address/lan.h"
#include "push/push_hosts.h"
#include "store/db/migrate.h"

struct options {
    const char *host;
    int64_t port;
    struct database_options database;
    const char *public_url;
    const char *trusted_proxy;
    const char *metrics_token;
    const char *push_hosts;
    bool no_rate_limit;
    int64_t max_connections;
    int64_t keep_alive_s;
    int64_t search_threads;
    const char *www;
    const char *blocked_words;
    bool made_up_names;
    const char *site_name;
    const char *about;
    const char *invitation;
    bool no_log_addresses;
    int64_t forget_guests;
};

static enum error serve(struct server_config *config, struct database *database)
{
    TRY(database_migrate(database));
    TRY(migrate_site_number(database_url(database), &config->api.site_number));

    struct server *server;
    TRY(server_create(config, database, &server));
    addresses_print(config->http.host, server_port(server), config->api.public_url);
    server_run(server);
    server_destroy(server);
    return OK;
}

static enum error read_site_name(const char *typed, struct arena *arena, const char **text)
{
    struct name *name = arena_alloc(arena, sizeof *name);
    if (name_parse(typed, name) != OK)
        return FAIL(ERR_USAGE, "--site-name cannot be used. %s", error_detail());
    if (strpbrk(name->text, "<>{}\"\\"))
        return FAIL(ERR_USAGE, "--site-name cannot hold any of < > { } \" \\.");
    *text = name->text;
    return OK;
}

/* The settings that shape a community. The texts are kept in the arena. */
static enum error read_house_rules(const struct options *options, struct arena *arena,
                                   struct api_config *api)
{
    api->names.made_up_only = options->made_up_names;
    api->site.hides_addresses = options->no_log_addresses;
    api->invitation = options->invitation;
    if (options->invitation)
        TRY(invitation_check_code(options->invitation));
    if (options->site_name)
        TRY(read_site_name(options->site_name, arena, &api->site.name));
    if (options->about)
        TRY(text_file_read(options->about, arena, &api->site.about));
    if (!options->blocked_words)
        return OK;

    const char *list;
    TRY(text_file_read(options->blocked_words, arena, &list));
    return name_policy_block(&api->names, arena, list);
}

static enum error run(const void *given, struct arguments arguments)
{
    (void)arguments;
    const struct options *options = given;
    char origin[ORIGIN_SIZE];
    if (options->public_url)
        TRY(origin_parse(options->public_url, origin));
    TRY(push_hosts_validate(options->push_hosts));

    struct buffer proxies = {0};
    addresses_expand_proxies(options->trusted_proxy, "/proc/net/route", &proxies);
    int keep_alive_ms = (int)options->keep_alive_s * SECOND_MS;
    struct server_config config = {
        .http = {.host = options->host,
                 .port = (int)options->port,
                 .trusted_proxies = proxies.data,
                 .max_connections = (int)options->max_connections,
                 .timing = {.request_ms = MIN(keep_alive_ms, HTTP_DEFAULT_REQUEST_MS),
                            .ping_ms = keep_alive_ms}},
        .api = {.public_url = options->public_url ? origin : NULL,
                .metrics_token = options->metrics_token,
                .push_hosts = push_hosts_named(options->push_hosts),
                .www_folder = options->www,
                .default_wait_s = (int)options->keep_alive_s,
                .no_rate_limit = options->no_rate_limit,
                .listens_everywhere = lan_is_every_address(options->host)},
        .service = {.search_threads = (int)options->search_threads,
                    .push_hosts = push_hosts_named(options->push_hosts),
                    .limits_newcomers = !options->no_rate_limit,
                    .forget_guests_days = (int)options->forget_guests},
    };

    struct database *database = NULL;
    struct arena arena = {0};
    enum error error = read_house_rules(options, &arena, &config.api);
    if (error == OK)
        error = database_open(&options->database, DATABASE_SERVE, &database);
    if (error == OK)
        error = serve(&config, database);
    database_close(database);
    arena_finish(&arena);
    buffer_finish(&proxies);
    return error;
}

#define FIELD(name) offsetof(struct options, name)

static const struct flag flags[] = {
    {.name = "host",
     .value_name = "ADDRESS",
     .offset = FIELD(host),
     .preset = "127.0.0.1",
     .help = "Where to listen; 0.0.0.0 lets other machines in"},
    {.name = "port",
     .type = FLAG_INTEGER,
     .value_name = "PORT",
     .offset = FIELD(port),
     .preset = "8080",
     .max = 65535,
     .help = "The port to listen on; 0 picks a free one"},
    DATABASE_FLAGS(FIELD(database)),
    {.name = "public-url",
     .value_name = "ORIGIN",
     .offset = FIELD(public_url),
     .help = "The site's address in links (default: each request's Host)"},
    {.name = "trusted-proxy",
     .value_name = "LIST",
     .offset = FIELD(trusted_proxy),
     .help = "Addresses, CIDR ranges or gateway, whose X-Forwarded-For counts"},
    {.name = "metrics-token",
     .value_name = "TOKEN",
     .offset = FIELD(metrics_token),
     .help = "Serve /metrics to the bearer of this token"},
    {.name = "push-hosts",
     .value_name = "LIST",
     .offset = FIELD(push_hosts),
     .preset = "usual",
     .help = "The push services that notifications may go to, or none"},
    {.name = "no-rate-limit",
     .type = FLAG_SWITCH,
     .offset = FIELD(no_rate_limit),
     .help = "Turn the rate limits off"},
    {.name = "max-connections",
     .type = FLAG_INTEGER,
     .value_name = "N",
     .offset = FIELD(max_connections),
     .preset = "0",
     .max = 1 << 24,
     .help = "The most connections at once; 0 is what open files allow"},
    {.name = "keep-alive",
     .type = FLAG_INTEGER,
     .value_name = "SECONDS",
     .offset = FIELD(keep_alive_s),
     .preset = "25",
     .min = 1,
     .max = 55,
     .help = "The time between a WebSocket's pings, and a long poll's usual wait"},
    {.name = "search-threads",
     .type = FLAG_INTEGER,
     .value_name = "N",
     .offset = FIELD(search_threads),
     .preset = "0",
     .max = 256,
     .help = "Threads for bots, and as many for analysis; 0 suits the machine"},
    {.name = "blocked-words",
     .value_name = "FILE",
     .offset = FIELD(blocked_words),
     .help = "Refuse names that hold one of these words, one to a line"},
    {.name = "made-up-names",
     .type = FLAG_SWITCH,
     .offset = FIELD(made_up_names),
     .help = "Let nobody type a name: the site makes them all up"},
    {.name = "site-name",
     .value_name = "NAME",
     .offset = FIELD(site_name),
     .help = "What the pages call the site, in place of Noughts"},
    {.name = "about",
     .value_name = "FILE",
     .offset = FIELD(about),
     .help = "Serve this text, and what the site stores, at /about"},
    {.name = "invitation",
     .value_name = "CODE",
     .offset = FIELD(invitation),
     .help = "Let in only the site's players, and those who have this code"},
    {.name = "no-log-addresses",
     .type = FLAG_SWITCH,
     .offset = FIELD(no_log_addresses),
     .help = "Keep clients' addresses out of the log"},
    {.name = "forget-guests",
     .type = FLAG_INTEGER,
     .value_name = "DAYS",
     .offset = FIELD(forget_guests),
     .preset = "0",
     .max = 36500,
     .help = "Delete guests of this age who never played; 0 keeps them"},
    {.name = "www",
     .value_name = "DIR",
     .offset = FIELD(www),
     .help = "Read the client from this folder on each request, to work on it"},
};

const struct subcommand cmd_serve = {
    .name = "serve",
    .summary = "Run the site",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct options),
    .run = run,
};

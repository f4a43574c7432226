/* The HTTP server: it starts libmicrohttpd, hands it connections, and keeps them within limits. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "base/memory.h"
#include "net/exchange.h"
#include "net/websocket/websocket.h"

enum {
    DEFAULT_IDLE_MS = 75 * SECOND_MS, /* longer than nginx keeps an idle connection to us */
    DEFAULT_PING_MS = 25 * SECOND_MS,

    MAX_SURPLUS = 32,
    MAX_OPEN_FILES = 1 << 20,
    OTHER_FILES = 64, /* for the database, above all */
    RESERVED_FILES = OTHER_FILES + MAX_SURPLUS + LINGER_MAX_SOCKETS,

    /*
     * A head, and the copy that libmicrohttpd makes of its cookies. Above 32 KiB the pool is
     * mapped, so a burst of handshakes gives its memory back.
     */
    POOL_SIZE = 2 * HTTP_MAX_HEAD + 4096,
    LAST_TURNS = 64,
};

static void turn_away(int fd)
{
    connection_refuse_bare(fd, ERR_UNAVAILABLE, "The server has too many connections.");
}

static void admit(struct acceptor *acceptor, int fd, const struct sockaddr *peer,
                  socklen_t peer_size)
{
    struct http_server *server = CONTAINER_OF(acceptor, struct http_server, acceptor);
    if (server->surplus == MAX_SURPLUS &&
        server->counts.connections >= (size_t)server->config.max_connections) {
        turn_away(fd);
        linger_close(&server->lingering, fd);
        return;
    }
    MHD_add_connection(server->daemon, fd, peer, peer_size);
    connection_wake_server(server);
}

/* libmicrohttpd finds the socket dead, and ends the connection in its usual way. */
static void cut_off(struct timer *deadline)
{
    shutdown(CONTAINER_OF(deadline, struct connection, deadline)->fd, SHUT_RDWR);
}

static struct connection *connection_create(struct http_server *server,
                                            struct MHD_Connection *handle)
{
    struct connection *connection = memory_alloc(sizeof *connection);
    connection->server = server;
    connection->handle = handle;
    connection->fd = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->address = address_of_socket(
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    connection->deadline.fire = cut_off;
    connection->surplus = server->counts.connections >= (size_t)server->config.max_connections;
    connection->counted = !connection->surplus;
    server->surplus += connection->surplus;
    server->counts.connections += connection->counted;
    connection_allow(connection, server->config.timing.request_ms);
    return connection;
}

static void connection_destroy(struct connection *connection)
{
    struct http_server *server = connection->server;
    exchange_finish(&connection->exchange);
    loop_stop_timer(server->loop, &connection->deadline);
    int copy = connection->left_unread ? fcntl(connection->fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0)
        linger_close(&server->lingering, copy);
    server->surplus -= connection->surplus;
    server->counts.connections -= connection->counted;
    free(connection);
}

static struct connection *connection_of(struct MHD_Connection *handle)
{
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(void *server, struct MHD_Connection *handle, void **connection,
                          enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *connection = connection_create(server, handle);
    else
        connection_destroy(*connection);
}

static void *on_request_line(void *context, const char *target, struct MHD_Connection *handle)
{
    (void)target;
    const struct http_server *server = context;
    struct connection *connection = connection_of(handle);
    connection_allow(connection, server->config.timing.request_ms);
    return &connection->exchange;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_length, void **exchange)
{
    (void)context, (void)handle, (void)version;
    size_t length = *upload_length;
    *upload_length = 0;
    return exchange_advance(*exchange, method, path, upload, length) ? MHD_YES : MHD_NO;
}

static void on_request_end(void *context, struct MHD_Connection *handle, void **exchange,
                           enum MHD_RequestTerminationCode reason)
{
    (void)exchange;
    const struct http_server *server = context;
    struct connection *connection = connection_of(handle);
    /* This covers libmicrohttpd's own refusals, such as of a head that overflows the pool. */
    connection->left_unread |= reason == MHD_REQUEST_TERMINATED_WITH_ERROR;
    exchange_finish(&connection->exchange);
    connection_allow(connection, server->config.timing.idle_ms);
}

/* libmicrohttpd's own decoding would end a path at %00, and split it at %2F. */
static size_t keep_escapes(void *context, struct MHD_Connection *handle, char *text)
{
    (void)context, (void)handle;
    return strlen(text);
}

/* Returns whether there is more to do at once. */
static bool run_daemon(struct http_server *server)
{
    MHD_run(server->daemon);
    MHD_UNSIGNED_LONG_LONG wait_ms;
    return MHD_get_timeout(server->daemon, &wait_ms) == MHD_YES;
}

static void on_daemon_turn(struct timer *timer)
{
    struct http_server *server = CONTAINER_OF(timer, struct http_server, daemon_turn);
    if (run_daemon(server))
        connection_wake_server(server);
}

static void on_daemon_ready(struct watch *watch, uint32_t epoll_events)
{
    (void)epoll_events;
    connection_wake_server(CONTAINER_OF(watch, struct http_server, daemon_watch));
}

static enum error start_daemon(struct http_server *server)
{
    unsigned flags =
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE;
#if MHD_VERSION >= 0x01000000
    /* Otherwise MHD_add_connection only queues a connection, and it is counted too late. */
    flags |= MHD_USE_NO_THREAD_SAFETY;
#endif
    /* clang-format off */
    server->daemon = MHD_start_daemon(flags, 0, NULL, NULL, on_request, server,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_OPEN_FILES,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)POOL_SIZE,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server,
        MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, server,
        MHD_OPTION_END);
    /* clang-format on */
    if (!server->daemon)
        return FAIL(ERR_INTERNAL, "Cannot start libmicrohttpd: it must be built with epoll.");

    server->daemon_turn.fire = on_daemon_turn;
    server->daemon_watch = (struct watch){
        .ready = on_daemon_ready,
        .fd = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
    };
    loop_watch(server->loop, &server->daemon_watch, EPOLLIN);
    return OK;
}

/* Raises the limit on open files, and returns how many connections fit under it. */
static int make_room(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {MIN(files.rlim_max, (rlim_t)MAX_OPEN_FILES), files.rlim_max};
    if (raised.rlim_cur > files.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        files = raised;
    int count = (int)MIN(files.rlim_cur, (rlim_t)MAX_OPEN_FILES);
    return MAX(count - RESERVED_FILES, count / 4);
}

static struct http_config with_defaults(struct http_config config)
{
    int room = make_room();
    if (config.max_connections == 0 || config.max_connections > room)
        config.max_connections = room;
    if (config.timing.request_ms == 0)
        config.timing.request_ms = HTTP_DEFAULT_REQUEST_MS;
    if (config.timing.idle_ms == 0)
        config.timing.idle_ms = DEFAULT_IDLE_MS;
    if (config.timing.ping_ms == 0)
        config.timing.ping_ms = DEFAULT_PING_MS;
    return config;
}

static enum error start(struct http_server *server)
{
    TRY(proxies_parse(server->config.trusted_proxies, &server->proxies));
    TRY(acceptor_open(&server->acceptor, server->loop, server->config.host, server->config.port));
    return start_daemon(server);
}

enum error http_server_create(struct loop *loop, const struct http_config *config,
                              struct http_server **created)
{
    struct http_server *server = memory_alloc(sizeof *server);
    server->loop = loop;
    server->config = with_defaults(*config);
    server->acceptor = (struct acceptor){.accepted = admit, .turned_away = turn_away};
    linger_init(&server->lingering, loop);
    list_init(&server->websockets);

    enum error error = start(server);
    if (error != OK) {
        acceptor_close(&server->acceptor);
        free(server);
        return error;
    }
    *created = server;
    return OK;
}

int http_server_port(const struct http_server *server)
{
    return server->acceptor.port;
}

struct http_counts http_server_counts(const struct http_server *server)
{
    return server->counts;
}

void http_server_quiesce(struct http_server *server)
{
    server->quiesced = true;
    acceptor_close(&server->acceptor);
}

void http_server_destroy(struct http_server *server)
{
    http_server_quiesce(server);
    server->stopping = true;
    /* The first turn also takes back the resumed connections, without which stopping aborts. */
    for (int turn = 0; turn < LAST_TURNS && run_daemon(server); turn++) {
    }
    loop_unwatch(server->loop, &server->daemon_watch);
    MHD_stop_daemon(server->daemon);
    websocket_end_all(server);
    linger_finish(&server->lingering);
    loop_stop_timer(server->loop, &server->daemon_turn);
    free(server);
}

#include "cli/server.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

enum {
    SUPERVISE_INTERVAL_MS = 500,
    DRAIN_MS = 3 * SECOND_MS,
    DRAIN_STEP_MS = 5
};

struct server {
    struct database *database;
    struct loop *loop;
    struct service *service;
    struct api *api;
    struct http_server *http;

    struct watch signals;
    struct timer supervision;
    struct timer pause;
};

static void on_signal(struct watch *watch, uint32_t events)
{
    (void)events;
    struct server *server = CONTAINER_OF(watch, struct server, signals);
    loop_unwatch(server->loop, watch);
    loop_stop(server->loop);
}

/* Threads inherit the mask, so the signals reach nothing but the loop. */
static enum error watch_signals(struct server *server)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    server->signals = (struct watch){on_signal, signalfd(-1, &signals, SFD_CLOEXEC)};
    if (server->signals.fd < 0)
        return FAIL(ERR_INTERNAL, "Cannot watch for signals: %s.", strerror(errno));
    loop_watch(server->loop, &server->signals, EPOLLIN);
    return OK;
}

static void supervise(struct timer *timer)
{
    struct server *server = CONTAINER_OF(timer, struct server, supervision);
    database_supervise(server->database);
    loop_start_timer(server->loop, timer, SUPERVISE_INTERVAL_MS);
}

static void end_pause(struct timer *timer)
{
    loop_stop(CONTAINER_OF(timer, struct server, pause)->loop);
}

static void run_briefly(struct server *server)
{
    server->pause.fire = end_pause;
    loop_start_timer(server->loop, &server->pause, DRAIN_STEP_MS);
    loop_run(server->loop);
}

static enum error start(struct server *server, const struct server_config *config)
{
    TRY(watch_signals(server));
    log_start_thread();
    server->service = service_create(database_url(server->database), &config->service);
    server->api = api_create(server->loop, server->service, &config->api);

    struct http_config http = config->http;
    http.handle = api_handle;
    http.context = server->api;
    TRY(http_server_create(server->loop, &http, &server->http));
    api_attach(server->api, server->http);

    struct service_events events = api_events(server->api);
    return service_start(server->service, &events);
}

enum error server_create(const struct server_config *config, struct database *database,
                         struct server **created)
{
    struct loop *loop;
    TRY(loop_create(&loop));

    struct server *server = memory_alloc(sizeof *server);
    server->loop = loop;
    server->database = database;
    enum error error = start(server, config);
    if (error == OK)
        *created = server;
    else
        server_destroy(server);
    return error;
}

int server_port(const struct server *server)
{
    return http_server_port(server->http);
}

static bool has_clients(const struct server *server)
{
    struct http_counts counts = http_server_counts(server->http);
    return counts.unanswered > 0 || counts.websockets > 0;
}

void server_run(struct server *server)
{
    server->supervision.fire = supervise;
    loop_start_timer(server->loop, &server->supervision, SUPERVISE_INTERVAL_MS);
    loop_run(server->loop);
    loop_stop_timer(server->loop, &server->supervision);

    log_info("stopping");
    http_server_quiesce(server->http);
    api_drain(server->api);
    int64_t give_up_ms = clock_now_ms() + DRAIN_MS;
    do
        run_briefly(server);
    while (has_clients(server) && clock_now_ms() < give_up_ms);

    /* A stopped service refuses all work at once, so whatever is left is soon answered. */
    service_stop(server->service);
    while (http_server_counts(server->http).unanswered > 0)
        run_briefly(server);
}

void server_destroy(struct server *server)
{
    if (server->service)
        service_stop(server->service);
    if (server->http)
        http_server_destroy(server->http);
    if (server->api) {
        run_briefly(server); /* the service's last news */
        api_destroy(server->api);
        service_destroy(server->service);
    }
    if (server->signals.fd >= 0)
        close(server->signals.fd);
    loop_destroy(server->loop);
    free(server);
}

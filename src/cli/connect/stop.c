#include "cli/connect/stop.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum error stop_open(int *stop_fd)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    *stop_fd = signalfd(-1, &signals, SFD_CLOEXEC);
    if (*stop_fd < 0)
        return FAIL(ERR_INTERNAL, "Cannot watch for signals: %s.", strerror(errno));
    return OK;
}

void stop_request(void)
{
    kill(getpid(), SIGTERM);
}

bool stop_wait(int stop_fd, int timeout_ms)
{
    return poll(&(struct pollfd){stop_fd, POLLIN, 0}, 1, timeout_ms) > 0;
}

#include "cli/connect/engine_process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "postgres/child.h"

enum {
    FAREWELL_MS = 300,
    KILL_WAIT_MS = 5 * SECOND_MS,
};

enum error engine_process_start(struct engine_process *process, const char *const *command,
                                int stop_fd)
{
    int input[2];
    int output[2];
    if (pipe2(input, O_CLOEXEC) != 0)
        return FAIL(ERR_INTERNAL, "No pipe could be made (%s).", strerror(errno));
    if (pipe2(output, O_CLOEXEC) != 0) {
        close(input[0]);
        close(input[1]);
        return FAIL(ERR_INTERNAL, "No pipe could be made (%s).", strerror(errno));
    }
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    *process =
        (struct engine_process){.input_fd = input[1], .output_fd = output[0], .stop_fd = stop_fd};

    struct child_plan plan = {
        .words = command, .input_fd = input[0], .output_fd = output[1], .error_fd = STDERR_FILENO};
    enum error error = child_start(&plan, &process->id);
    close(input[0]);
    close(output[1]);
    if (error != OK) {
        close(input[1]);
        close(output[0]);
    }
    return error;
}

void engine_process_end(struct engine_process *process, const char *farewell)
{
    if (process->id == 0)
        return;
    (void)!write(process->input_fd, farewell, strlen(farewell));

    /*
     * Some engines spin or complain at the end of their input, so it stays open. The child is not
     * reaped before the kill, so its id, which is also that of its group, cannot have been reused.
     */
    poll(&(struct pollfd){process->output_fd, POLLHUP, 0}, 1, *farewell ? FAREWELL_MS : 0);
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL);
    child_wait(process->id, KILL_WAIT_MS);
    close(process->input_fd);
    close(process->output_fd);
    process->id = 0;
}

enum error engine_process_send(struct engine_process *process, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int written = vdprintf(process->input_fd, format, arguments);
    va_end(arguments);
    if (written < 0)
        return FAIL(ERR_INTERNAL,
                    errno == EPIPE ? "It has exited." : "It does not read its input.");
    return OK;
}

static enum error receive(struct engine_process *process, int64_t deadline_ms)
{
    struct pollfd fds[] = {{process->output_fd, POLLIN, 0}, {process->stop_fd, POLLIN, 0}};
    int64_t left_ms = deadline_ms - clock_now_ms();
    if (left_ms <= 0 || TEMP_FAILURE_RETRY(poll(fds, COUNT_OF(fds), (int)left_ms)) <= 0)
        return FAIL(ERR_INTERNAL, "It gave no answer in time.");
    if (fds[1].revents)
        return FAIL(ERR_UNAVAILABLE, "The program is stopping.");

    ssize_t length = read(process->output_fd, process->unread, sizeof process->unread);
    if (length <= 0)
        return FAIL(ERR_INTERNAL, "It has exited.");
    process->unread_start = 0;
    process->unread_end = (size_t)length;
    return OK;
}

enum error engine_process_read(struct engine_process *process, int64_t deadline_ms,
                               char line[static ENGINE_LINE_SIZE])
{
    for (size_t length = 0;;) {
        if (process->unread_start == process->unread_end)
            TRY(receive(process, deadline_ms));
        char byte = process->unread[process->unread_start++];
        if (byte == '\n' || byte == '\r') {
            line[length] = '\0';
            if (length > 0)
                return OK;
        } else if (length < ENGINE_LINE_SIZE - 1 && (length > 0 || byte != ' ')) {
            line[length++] = byte;
        }
    }
}

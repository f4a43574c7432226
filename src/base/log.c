#include "base/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/text.h"

enum {
    MESSAGE_SIZE = 800,
    MAX_BUFFERED = 1024 * 1024,
    GATHER_MS = 5, /* between writes, so that a busy server writes many lines with one call */
    FLUSH_PATIENCE_MS = SECOND_MS,
};

/* The program's only mutable global, since a process has only one standard error. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t filled;
    bool has_thread;
    bool writing;
    struct buffer lines;
    size_t dropped;
    /* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
} output = {.lock = PTHREAD_MUTEX_INITIALIZER, .filled = PTHREAD_COND_INITIALIZER};

static void add_line(struct buffer *lines, const char *level, const char *message)
{
    char timestamp[TIMESTAMP_SIZE];
    clock_format(clock_unix_ms(), timestamp);
    buffer_printf(lines, "%s %s %s\n", timestamp, level, message);
}

/* Takes `lines`. It avoids stdio, whose lock would make exit() wait for a stuck write. */
static void write_lines(struct buffer *lines)
{
    for (size_t done = 0; done < lines->length;) {
        ssize_t written = write(STDERR_FILENO, lines->data + done, lines->length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    buffer_finish(lines);
}

static struct buffer wait_for_lines(void)
{
    pthread_mutex_lock(&output.lock);
    output.writing = false;
    while (output.lines.length == 0)
        pthread_cond_wait(&output.filled, &output.lock);

    struct buffer lines = output.lines;
    size_t dropped = output.dropped;
    output.lines = (struct buffer){0};
    output.dropped = 0;
    output.writing = true;
    pthread_mutex_unlock(&output.lock);

    if (dropped > 0) {
        char message[MESSAGE_SIZE];
        snprintf(message, sizeof message, "dropped %zu lines, as nothing read the log", dropped);
        add_line(&lines, "warning", message);
    }
    return lines;
}

static void *run(void *argument)
{
    for (;; clock_sleep_ms(GATHER_MS)) {
        struct buffer lines = wait_for_lines();
        write_lines(&lines);
    }
    return argument;
}

void log_start_thread(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, NULL) != 0)
        return; /* each line is then written by the thread that logs it */
    pthread_setname_np(thread, "log");
    pthread_detach(thread);
    pthread_mutex_lock(&output.lock);
    output.has_thread = true;
    pthread_mutex_unlock(&output.lock);
    atexit(log_flush);
}

static bool is_flushed(void)
{
    pthread_mutex_lock(&output.lock);
    bool flushed = output.lines.length == 0 && !output.writing;
    pthread_mutex_unlock(&output.lock);
    return flushed;
}

void log_flush(void)
{
    int64_t give_up_ms = clock_now_ms() + FLUSH_PATIENCE_MS;
    while (!is_flushed() && clock_now_ms() < give_up_ms)
        clock_sleep_ms(1);
}

PRINTF_LIKE(2, 0) static void log_line(const char *level, const char *format, va_list arguments)
{
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    text_make_printable(message);

    pthread_mutex_lock(&output.lock);
    if (output.lines.length < MAX_BUFFERED)
        add_line(&output.lines, level, message);
    else
        output.dropped++;

    if (output.has_thread)
        pthread_cond_signal(&output.filled);
    else
        write_lines(&output.lines);
    pthread_mutex_unlock(&output.lock);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line("info", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line("warning", format, arguments);
    va_end(arguments);
}

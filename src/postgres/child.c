#include "postgres/child.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"

enum {
    POLL_MS = 5,
    EXIT_CANNOT_RUN = 127,
};

static bool connect_files(const struct child_plan *plan)
{
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    int output = plan->output_fd ? plan->output_fd : nothing;
    if (dup2(plan->input_fd ? plan->input_fd : nothing, STDIN_FILENO) < 0 ||
        dup2(output, STDOUT_FILENO) < 0 ||
        dup2(plan->error_fd ? plan->error_fd : output, STDERR_FILENO) < 0)
        return false;

    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    return !plan->kept_fd || fcntl(plan->kept_fd, F_SETFD, 0) == 0;
}

/* The other account may be unable to reach the current folder, which PostgreSQL complains of. */
static bool become(const struct account *account)
{
    if (!account || account->user == geteuid())
        return true;
    return setgroups(0, NULL) == 0 && setgid(account->group) == 0 && setuid(account->user) == 0 &&
           chdir("/") == 0;
}

/* Other threads may have held locks at the fork, so this makes nothing but system calls. */
static _Noreturn void run_in_child(const struct child_plan *plan, pid_t parent)
{
    setsid();
    signal(SIGPIPE, SIG_DFL);
    signal(SIGINT, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    /* Changing user clears PR_SET_PDEATHSIG, and the parent may have died before it was set. */
    if (connect_files(plan) && become(plan->account) && prctl(PR_SET_PDEATHSIG, SIGINT) == 0 &&
        getppid() == parent)
        execvpe(plan->words[0], (char *const *)plan->words,
                plan->environment ? (char *const *)plan->environment : environ);

    static const char complaint[] = "error: the program is missing, or its user may not run it\n";
    (void)!write(STDERR_FILENO, complaint, sizeof complaint - 1);
    _exit(EXIT_CANNOT_RUN);
}

enum error child_start(const struct child_plan *plan, pid_t *child)
{
    pid_t parent = getpid();
    pid_t forked = fork();
    if (forked < 0)
        return FAIL(ERR_INTERNAL, "No process could be started (%s); check the system's limits.",
                    strerror(errno));
    if (forked == 0)
        run_in_child(plan, parent);
    *child = forked;
    return OK;
}

bool child_wait(pid_t child, int64_t timeout_ms)
{
    int64_t deadline_ms = clock_now_ms() + timeout_ms;
    while (waitpid(child, NULL, WNOHANG) == 0) {
        if (clock_now_ms() >= deadline_ms)
            return false;
        clock_sleep_ms(POLL_MS);
    }
    return true;
}

static void read_to_end(int fd, struct buffer *into)
{
    char bytes[4096];
    ssize_t length;
    while ((length = TEMP_FAILURE_RETRY(read(fd, bytes, sizeof bytes))) > 0)
        buffer_add(into, bytes, (size_t)length);
}

static bool wait_for_success(pid_t child)
{
    int status;
    return TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

bool child_run(const struct child_plan *plan, struct buffer *said)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        buffer_add_text(said, strerror(errno));
        return false;
    }
    struct child_plan piped = *plan;
    piped.error_fd = ends[1];
    if (!piped.output_fd)
        piped.output_fd = ends[1];

    pid_t child;
    bool started = child_start(&piped, &child) == OK;
    close(ends[1]);
    read_to_end(ends[0], said);
    close(ends[0]);
    if (!started) {
        buffer_add_text(said, "no process could be started");
        return false;
    }
    return wait_for_success(child);
}

enum error child_stream_open(const struct child_plan *plan, struct child_stream *stream)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL(ERR_INTERNAL, "No pipe could be made (%s).", strerror(errno));
    stream->output = fdopen(ends[0], "r");
    stream->error_fd = memfd_create("errors", MFD_CLOEXEC);

    struct child_plan piped = *plan;
    piped.output_fd = ends[1];
    piped.error_fd = stream->error_fd;
    enum error error = child_start(&piped, &stream->child);
    close(ends[1]);
    if (error != OK) {
        fclose(stream->output);
        close(stream->error_fd);
    }
    return error;
}

bool child_stream_close(struct child_stream *stream, struct buffer *said)
{
    fclose(stream->output);
    bool succeeded = wait_for_success(stream->child);
    lseek(stream->error_fd, 0, SEEK_SET);
    read_to_end(stream->error_fd, said);
    close(stream->error_fd);
    return succeeded;
}

static const char *find_complaint(const char *said)
{
    static const char *const labels[] = {"PANIC:  ", "FATAL:  ", "ERROR:  ", "error: "};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        for (const char *at = strstr(said, labels[i]); at; at = strstr(at, labels[i])) {
            at += strlen(labels[i]);
            /* A server logs this for each connection that arrives while it is starting. */
            if (!text_starts_with(at, "the database system is"))
                return at;
        }
    }
    return *said ? said : "it gave no reason";
}

void child_complaint(const char *said, char *phrase, size_t size)
{
    const char *complaint = find_complaint(said);
    snprintf(phrase, size, "%.*s", (int)strcspn(complaint, "\n"), complaint);
}

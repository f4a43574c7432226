#include "postgres/private_postgres.h"

#include <errno.h>
#include <fcntl.h>
#include <libpq-fe.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "postgres/child.h"
#include "postgres/data_folder.h"
#include "postgres/postgres_programs.h"
#include "store/db/suitability.h"

enum {
    POLL_MS = 10,
    DYING_SERVER_WAIT_MS = SECOND_MS,
    TURN_WAIT_MS = MINUTE_MS,
    START_WAIT_MS = 10 * MINUTE_MS, /* it may have a long log to replay */
    STOP_WAIT_MS = 30 * SECOND_MS,
    RESTART_PAUSE_MS = SECOND_MS,
    LOG_KEPT_BYTES = 1 << 20,
    COMPLAINT_SIZE = 160,
};

/* PostgreSQL gets a fixed environment, without the user's locale or PG* variables. */
static const char *const environment[] = {"PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC", NULL};

struct private_postgres {
    struct data_folder folder;
    struct postgres_program program;
    char url[256];
    int log_fd;  /* -1 while using a database that another process runs */
    pid_t child; /* 0 while it is not running */
    int64_t started_ms;
};

static struct child_plan plan_for(const struct private_postgres *postgres, const char *const *words)
{
    return (struct child_plan){
        .words = words,
        .environment = environment,
        .account = &postgres->folder.owner,
        .kept_fd = postgres->folder.postgres_fd,
    };
}

static enum error find_program(struct private_postgres *postgres, const char *programs_dir,
                               int major)
{
    bool found = postgres_programs_find(programs_dir, "postgres", major ? major : POSTGRES_NEWEST,
                                        &postgres->program);
    if (major && postgres->program.major != major)
        return FAIL(ERR_INTERNAL,
                    "The data folder was made by PostgreSQL %d, which was not found; install it "
                    "(apt install postgresql-%d) or name its folder with --postgres-bin, and then "
                    "noughts backup and restore can move the data to a newer version.",
                    major, major);
    if (!found)
        return FAIL(ERR_INTERNAL,
                    "PostgreSQL %d or later was not found; install it (apt install postgresql), "
                    "name its folder with --postgres-bin, or use --database.",
                    POSTGRES_OLDEST_MAJOR);
    return OK;
}

static enum error run_step(const struct private_postgres *postgres, const char *const *words)
{
    struct child_plan plan = plan_for(postgres, words);
    struct buffer said = {0};
    bool succeeded = child_run(&plan, &said);
    char complaint[COMPLAINT_SIZE];
    child_complaint(buffer_text(&said), complaint, sizeof complaint);
    buffer_finish(&said);
    if (!succeeded)
        return FAIL(ERR_INTERNAL,
                    "The database could not be made (%s); mend that, or give --data-dir another "
                    "folder than %s.",
                    complaint, postgres->folder.path);
    return OK;
}

/* The cluster is renamed into place once complete, so an interrupted first start does no harm. */
static enum error make_cluster(const struct private_postgres *postgres)
{
    char initdb[PATH_MAX];
    char draft[DATA_FOLDER_PATH_SIZE];
    postgres_programs_sibling(&postgres->program, "initdb", initdb);
    data_folder_path(&postgres->folder, "data.new", draft);

    TRY(run_step(postgres, (const char *[]){"/bin/rm", "-rf", draft, NULL}));
    TRY(run_step(postgres, (const char *[]){initdb, "--username=noughts", "--auth-local=trust",
                                            "--auth-host=reject", "--encoding=UTF8", "--locale=C",
                                            draft, NULL}));

    int fd = postgres->folder.postgres_fd;
    if (renameat(fd, "data.new", fd, "data") != 0 || fsync(fd) != 0)
        return FAIL(ERR_INTERNAL,
                    "The data folder is damaged (%s); restore a backup into a new one in place of "
                    "%s.",
                    strerror(errno), postgres->folder.path);
    return OK;
}

/* True only if the process is surely not our PostgreSQL, whose working folder is the cluster. */
static bool is_other_process(const struct data_folder *folder, int process)
{
    char path[DATA_FOLDER_PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/cwd", process);
    struct stat its;
    struct stat ours;
    if (stat(path, &its) != 0)
        return errno == ENOENT;
    return fstatat(folder->postgres_fd, "data", &ours, 0) == 0 &&
           (its.st_dev != ours.st_dev || its.st_ino != ours.st_ino);
}

/*
 * After a crash, PostgreSQL refuses to start if any process, even a zombie, has the id in its lock
 * files. Holding the folder's lock proves that Noughts runs no PostgreSQL here, but one may have
 * been started by hand, so the process is checked before its files are removed.
 */
static void remove_stale_locks(const struct data_folder *folder)
{
    static const char *const names[] = {"data/postmaster.pid", ".s.PGSQL.5432.lock"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_other_process(folder, abs(data_folder_read_number(folder, names[i]))))
            unlinkat(folder->postgres_fd, names[i], 0);
}

static enum error open_log(struct private_postgres *postgres)
{
    const struct data_folder *folder = &postgres->folder;
    struct stat status;
    if (fstatat(folder->postgres_fd, "log", &status, 0) == 0 && status.st_size > LOG_KEPT_BYTES)
        renameat(folder->postgres_fd, "log", folder->postgres_fd, "log.old");

    postgres->log_fd = openat(folder->postgres_fd, "log",
                              O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (postgres->log_fd < 0 || fchown(postgres->log_fd, folder->owner.user, (gid_t)-1) != 0)
        return FAIL(ERR_INTERNAL, "The database's log cannot be written (%s); check %s/postgres.",
                    strerror(errno), folder->path);
    return OK;
}

static enum error launch(struct private_postgres *postgres)
{
    char sockets[DATA_FOLDER_PATH_SIZE];
    char cluster[DATA_FOLDER_PATH_SIZE];
    data_folder_path(&postgres->folder, "", sockets);
    data_folder_path(&postgres->folder, "data", cluster);

    const char *words[] = {
        postgres->program.path,
        "-D",
        cluster,
        "-k",
        sockets,
        "--port=5432",
        "--listen_addresses=",
        "--log_checkpoints=off",
        "--jit=off",
        NULL,
    };
    struct child_plan plan = plan_for(postgres, words);
    plan.output_fd = postgres->log_fd;
    postgres->started_ms = clock_now_ms();
    return child_start(&plan, &postgres->child);
}

static bool is_running(struct private_postgres *postgres)
{
    if (postgres->child && child_wait(postgres->child, 0))
        postgres->child = 0;
    return postgres->child != 0;
}

static enum error explain_failed_start(const struct private_postgres *postgres, off_t log_start)
{
    char said[8192] = "";
    (void)!pread(postgres->log_fd, said, sizeof said - 1, log_start);
    char complaint[COMPLAINT_SIZE];
    child_complaint(said, complaint, sizeof complaint);
    return FAIL(ERR_INTERNAL, "PostgreSQL did not start (%s); see %s/postgres/log.", complaint,
                postgres->folder.path);
}

static enum error start(struct private_postgres *postgres, const char *programs_dir)
{
    int major = data_folder_read_number(&postgres->folder, "data/PG_VERSION");
    TRY(find_program(postgres, programs_dir, major));
    if (!major)
        TRY(make_cluster(postgres));
    remove_stale_locks(&postgres->folder);
    TRY(open_log(postgres));

    off_t log_start = lseek(postgres->log_fd, 0, SEEK_END);
    TRY(launch(postgres));
    for (PGPing ping; (ping = PQping(postgres->url)) != PQPING_OK;) {
        if (ping == PQPING_NO_ATTEMPT)
            return FAIL(ERR_INTERNAL, "libpq refuses the private database's connection settings.");
        if (!is_running(postgres) || clock_now_ms() - postgres->started_ms > START_WAIT_MS)
            return explain_failed_start(postgres, log_start);
        clock_sleep_ms(POLL_MS);
    }
    return OK;
}

static enum error hold_for_server(struct data_folder *folder)
{
    int64_t deadline_ms = clock_now_ms() + DYING_SERVER_WAIT_MS;
    while (!data_folder_lock_for_server(folder)) {
        if (clock_now_ms() > deadline_ms)
            return FAIL(ERR_INTERNAL,
                        "Another server is using this data folder; stop it, or give --data-dir "
                        "another folder than %s.",
                        folder->path);
        clock_sleep_ms(POLL_MS);
    }
    return OK;
}

/* Waits out another command, or a database that is still stopping after its server was killed. */
static enum error start_or_visit(struct private_postgres *postgres,
                                 const struct private_postgres_config *config)
{
    int64_t deadline_ms = clock_now_ms() + TURN_WAIT_MS;
    while (!data_folder_lock_for_postgres(&postgres->folder)) {
        if (!config->for_server && data_folder_has_server(&postgres->folder) &&
            PQping(postgres->url) == PQPING_OK)
            return OK;
        if (clock_now_ms() > deadline_ms)
            return FAIL(ERR_INTERNAL,
                        "Another command is using the database; try again when it has finished "
                        "with %s.",
                        postgres->folder.path);
        clock_sleep_ms(POLL_MS);
    }
    return start(postgres, config->programs_dir);
}

/*
 * libpq reads its defaults from PG* variables, which are meant for some other database. Not all of
 * them can be overridden in a URL: PGSERVICE, for one, must name a service that exists.
 */
static void unset_libpq_variables(void)
{
    for (char **entry = environ; *entry;) {
        char name[NAME_MAX];
        /* Unsetting a variable moves the next one into its place. */
        if (sscanf(*entry, "%254[A-Z_]=", name) != 1 || !text_starts_with(name, "PG") ||
            (*entry)[strlen(name)] != '=' || unsetenv(name) != 0)
            entry++;
    }
}

static void write_url(struct private_postgres *postgres)
{
    char sockets[DATA_FOLDER_PATH_SIZE];
    data_folder_path(&postgres->folder, "", sockets);
    snprintf(postgres->url, sizeof postgres->url,
             "host=%s port=5432 user=noughts dbname=postgres connect_timeout=5", sockets);
}

enum error private_postgres_open(const struct private_postgres_config *config,
                                 struct private_postgres **postgres)
{
    if (config->must_exist && data_folder_is_unused(config->data_dir))
        return FAIL(ERR_INTERNAL,
                    "There is no database yet; give --database, or --data-dir another folder than "
                    "%s.",
                    config->data_dir);

    unset_libpq_variables();
    struct private_postgres *opened = memory_alloc(sizeof *opened);
    opened->log_fd = -1;

    enum error error = data_folder_init(&opened->folder, config->data_dir);
    if (error == OK && config->for_server)
        error = hold_for_server(&opened->folder);
    if (error == OK) {
        write_url(opened);
        error = start_or_visit(opened, config);
    }
    if (error != OK) {
        private_postgres_close(opened);
        return error;
    }
    *postgres = opened;
    return OK;
}

/* SIGINT asks for a fast, clean shutdown. Killing loses nothing that was committed. */
static void stop(pid_t child)
{
    kill(child, SIGINT);
    if (child_wait(child, STOP_WAIT_MS))
        return;
    log_warning("PostgreSQL did not stop in time, and is being killed");
    kill(child, SIGKILL);
    child_wait(child, STOP_WAIT_MS);
}

void private_postgres_close(struct private_postgres *postgres)
{
    if (!postgres)
        return;
    if (postgres->child)
        stop(postgres->child);
    if (postgres->log_fd >= 0)
        close(postgres->log_fd);
    data_folder_finish(&postgres->folder);
    free(postgres);
}

const char *private_postgres_url(const struct private_postgres *postgres)
{
    return postgres->url;
}

int private_postgres_fd(const struct private_postgres *postgres)
{
    return postgres->folder.postgres_fd;
}

void private_postgres_supervise(struct private_postgres *postgres)
{
    if (postgres->log_fd < 0 || is_running(postgres) ||
        clock_now_ms() - postgres->started_ms < RESTART_PAUSE_MS)
        return;

    /* It refuses to start until the old one's backends have exited, so this may be repeated. */
    log_warning("PostgreSQL has stopped, and is being started again; see %s/postgres/log",
                postgres->folder.path);
    if (launch(postgres) != OK)
        log_warning("%s", error_detail());
}

#include "postgres/data_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

bool data_folder_is_unused(const char *path)
{
    struct buffer cluster = {0};
    buffer_printf(&cluster, "%s/postgres/data", path);
    bool unused = access(cluster.data, F_OK) != 0 && errno == ENOENT;
    buffer_finish(&cluster);
    return unused;
}

/* Like mkdir -p, and then opens the folder. Returns -1 on failure. */
static int make_and_open(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
        return -1;
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static enum error open_folders(struct data_folder *folder)
{
    folder->fd = make_and_open(folder->path);
    if (folder->fd >= 0 && (mkdirat(folder->fd, "postgres", S_IRWXU) == 0 || errno == EEXIST))
        folder->postgres_fd =
            openat(folder->fd, "postgres", O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

    if (folder->postgres_fd < 0 || fchmod(folder->postgres_fd, S_IRWXU) != 0)
        return FAIL(ERR_INTERNAL,
                    "The data folder cannot be used (%s); give --data-dir a folder of your own "
                    "in place of %s.",
                    strerror(errno), folder->path);

    char path[DATA_FOLDER_PATH_SIZE];
    data_folder_path(folder, "", path);
    if (access(path, F_OK) != 0)
        return FAIL(ERR_INTERNAL, "The private database needs /proc; mount it, or use --database.");
    return OK;
}

static uid_t owner_of(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_uid : 0;
}

/* PostgreSQL refuses to run as root, so root runs it as the folder's owner or a system user. */
static const struct passwd *choose_user(const struct data_folder *folder)
{
    const uid_t candidates[] = {geteuid(), owner_of(folder->postgres_fd), owner_of(folder->fd)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] != 0)
            return getpwuid(candidates[i]);

    const struct passwd *user = getpwnam("postgres");
    return user ? user : getpwnam("nobody");
}

/* For a folder that root has just made, or has copied from elsewhere. */
static enum error give_to_owner(const struct data_folder *folder)
{
    char owner[32];
    char path[DATA_FOLDER_PATH_SIZE];
    snprintf(owner, sizeof owner, "%u:%u", folder->owner.user, folder->owner.group);
    data_folder_path(folder, ".", path);

    struct buffer said = {0};
    bool given = child_run(
        &(struct child_plan){
            .words = (const char *[]){"/bin/chown", "-R", owner, path, NULL},
            .kept_fd = folder->postgres_fd,
        },
        &said);
    buffer_finish(&said);
    if (!given)
        return FAIL(ERR_INTERNAL,
                    "PostgreSQL cannot run as root, and no other user can be given the data "
                    "folder; run Noughts as a plain user, or give --data-dir another than %s.",
                    folder->path);
    return OK;
}

enum error data_folder_init(struct data_folder *folder, const char *path)
{
    *folder = (struct data_folder){.path = memory_copy_text(path), .fd = -1, .postgres_fd = -1};
    TRY(open_folders(folder));

    const struct passwd *user = choose_user(folder);
    if (!user)
        return FAIL(ERR_INTERNAL,
                    "PostgreSQL needs the data folder's user to be in /etc/passwd; "
                    "add that user, or use --database.");
    folder->owner = (struct account){.user = user->pw_uid, .group = user->pw_gid};
    return owner_of(folder->postgres_fd) == 0 ? give_to_owner(folder) : OK;
}

void data_folder_finish(struct data_folder *folder)
{
    if (folder->postgres_fd >= 0)
        close(folder->postgres_fd);
    if (folder->fd >= 0)
        close(folder->fd);
    free(folder->path);
}

void data_folder_path(const struct data_folder *folder, const char *name,
                      char path[static DATA_FOLDER_PATH_SIZE])
{
    snprintf(path, DATA_FOLDER_PATH_SIZE, "/proc/self/fd/%d/%s", folder->postgres_fd, name);
}

bool data_folder_lock_for_server(struct data_folder *folder)
{
    return flock(folder->fd, LOCK_EX | LOCK_NB) == 0;
}

bool data_folder_lock_for_postgres(struct data_folder *folder)
{
    return flock(folder->postgres_fd, LOCK_EX | LOCK_NB) == 0;
}

bool data_folder_has_server(const struct data_folder *folder)
{
    if (flock(folder->fd, LOCK_SH | LOCK_NB) != 0)
        return true;
    flock(folder->fd, LOCK_UN);
    return false;
}

int data_folder_read_number(const struct data_folder *folder, const char *name)
{
    int fd = openat(folder->postgres_fd, name, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    char text[16] = "";
    ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    return length > 0 ? (int)strtol(text, NULL, 10) : 0;
}

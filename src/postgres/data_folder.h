/*
 * The folder in which a private PostgreSQL lives, and the two locks that guard it:
 *
 *     DATA/                        locked by the server, for its whole life
 *         postgres/                locked by whoever runs PostgreSQL, and by its processes
 *             .s.PGSQL.5432        the socket, which the folder's mode hides from other users
 *             data/                the cluster
 *             log
 *
 * Everyone reaches postgres/ through an open descriptor, as /proc/self/fd/N. That path is short
 * enough for a socket, needs no quoting, and works for a user who may not enter the folders above.
 */
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "postgres/child.h"

enum {
    DATA_FOLDER_PATH_SIZE = 64
};

struct data_folder {
    char *path;           /* as the user knows it, for messages */
    int fd, postgres_fd;  /* of DATA and DATA/postgres */
    struct account owner; /* who runs PostgreSQL: this user, or under root, another */
};

/* Whether no database was ever made there. */
bool data_folder_is_unused(const char *path);

/* Makes what is missing. Finish the folder even if this fails. */
enum error data_folder_init(struct data_folder *folder, const char *path);
void data_folder_finish(struct data_folder *folder);

/* The short path of `name` inside postgres/. A child needs `postgres_fd` to follow it. */
void data_folder_path(const struct data_folder *folder, const char *name,
                      char path[static DATA_FOLDER_PATH_SIZE]);

/* Neither waits. A lock lasts until the folder is finished. */
bool data_folder_lock_for_server(struct data_folder *folder);
bool data_folder_lock_for_postgres(struct data_folder *folder);

bool data_folder_has_server(const struct data_folder *folder);

/* The number that a file inside postgres/ starts with, or 0. */
int data_folder_read_number(const struct data_folder *folder, const char *name);

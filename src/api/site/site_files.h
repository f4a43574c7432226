/* Where the site's files come from: inside the program, or a folder that is read every time. */
#pragma once

#include "base/arena.h"
#include "base/embed/embedded.h"
#include "base/error.h"

/* Exactly one is set. */
struct site_files {
    const struct embedded_folder *embedded;
    const char *live_folder;
};

/* A live file is kept in the arena. Fails with ERR_NOT_FOUND. */
enum error site_files_read(struct site_files files, const char *name, struct arena *arena,
                           struct embedded_file *file);

/* Gives a folder that holds at least the files under locales/. */
enum error site_files_catalogues(struct site_files files, struct arena *arena,
                                 struct embedded_folder *folder);

/* Fails with ERR_NOT_FOUND. */
enum error site_files_not_found(const char *name);

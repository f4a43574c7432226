/*
 * Files that the build puts inside the program. A meson.build makes a folder with
 *
 *     custom_target(
 *       output: 'migrations.c',
 *       depfile: 'migrations.d',
 *       command: [embed, 'embedded_migrations', meson.project_source_root() / 'migrations'],
 *     )
 *
 * and C reads it through `extern const struct embedded_folder embedded_migrations`. The path may
 * also be that of one file.
 */
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *name;           /* its path from the folder, such as "css/board.css" */
    const unsigned char *bytes; /* aligned to 64, and followed by a NUL */
    size_t length;
};

struct embedded_folder {
    const struct embedded_file *files; /* sorted by name */
    size_t count;
};

/* Returns NULL when there is none. */
const struct embedded_file *embedded_find(const struct embedded_folder *folder, const char *name);

/* The files from which a training run resumes. A run can be killed at any moment. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* It may exist already. */
enum error run_files_make_folder(const char *path);

struct run_file {
    bool exists;
    size_t size;
};

/* Fails if it cannot tell, as a run that started afresh would write over the saved one. */
enum error run_files_find(const char *path, struct run_file *file);

/* Reads the first `size` bytes of a file. */
enum error run_files_read(const char *path, void *bytes, size_t size);

/* Keeps the file's first `offset` bytes, and puts these after them. */
enum error run_files_append(const char *path, size_t offset, const void *bytes, size_t size);

/* Leaves either the old file or the whole of the new one. */
enum error run_files_replace(const char *path, const void *bytes, size_t size);

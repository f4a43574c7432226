/* A temporary folder for a test of training. */
#pragma once

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"
#include "unit.h"

struct fixture {
    struct arena arena;
    char folder[sizeof "/tmp/noughts-train-XXXXXX"];
};

static inline int set_up(void **state)
{
    struct fixture *fixture = test_malloc(sizeof *fixture);
    *fixture = (struct fixture){.folder = "/tmp/noughts-train-XXXXXX"};
    *state = fixture;
    return mkdtemp(fixture->folder) ? 0 : -1;
}

static inline int remove_entry(const char *path, const struct stat *status, int type,
                               struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static inline int tear_down(void **state)
{
    struct fixture *fixture = *state;
    int status = nftw(fixture->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    arena_finish(&fixture->arena);
    test_free(fixture);
    return status;
}

static inline const char *path_of(void **state, const char *name)
{
    struct fixture *fixture = *state;
    return arena_printf(&fixture->arena, "%s/%s", fixture->folder, name);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

#include "postgres/postgres_programs.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "postgres/child.h"
#include "store/db/suitability.h"

struct search {
    const char *name;
    int major;
    struct postgres_program *best; /* its major is 0 until one is found */
};

/* Reads "postgres (PostgreSQL) 15.8", and gives 0 for anything else. */
static int ask_major(const char *path)
{
    static const char label[] = "(PostgreSQL) ";
    struct buffer said = {0};
    bool ran =
        child_run(&(struct child_plan){.words = (const char *[]){path, "--version", NULL}}, &said);
    const char *version = ran ? strstr(buffer_text(&said), label) : NULL;
    int major = version ? (int)strtol(version + strlen(label), NULL, 10) : 0;
    buffer_finish(&said);
    return major;
}

static bool is_nearer(int major, int best, int wanted)
{
    return best < wanted ? major > best : major >= wanted && major < best;
}

static void look_in(struct search *search, const char *folder)
{
    char real_folder[PATH_MAX];
    struct postgres_program program;
    if (search->best->major == search->major || !realpath(folder, real_folder) ||
        snprintf(program.path, PATH_MAX, "%s/%s", real_folder, search->name) >= PATH_MAX ||
        access(program.path, X_OK) != 0)
        return;

    program.major = ask_major(program.path);
    if (program.major >= POSTGRES_OLDEST_MAJOR &&
        is_nearer(program.major, search->best->major, search->major))
        *search->best = program;
}

static void look_in_distributions(struct search *search)
{
    glob_t folders;
    if (glob("/usr/{lib/postgresql/*,lib*/postgresql?*,pgsql-*,local/pgsql}/bin", GLOB_BRACE, NULL,
             &folders) == 0)
        for (size_t i = 0; i < folders.gl_pathc; i++)
            look_in(search, folders.gl_pathv[i]);
    globfree(&folders);
}

static void look_on_path(struct search *search)
{
    const char *path = getenv("PATH");
    char *folders = memory_copy_text(path ? path : "");
    for (char *rest = folders; rest;) {
        const char *folder = strsep(&rest, ":");
        if (folder[0] == '/')
            look_in(search, folder);
    }
    free(folders);
}

bool postgres_programs_find(const char *folder, const char *name, int major,
                            struct postgres_program *found)
{
    struct search search = {.name = name, .major = major, .best = found};
    found->major = 0;
    if (folder) {
        look_in(&search, folder);
    } else {
        look_in_distributions(&search);
        look_on_path(&search);
    }
    return found->major != 0;
}

void postgres_programs_sibling(const struct postgres_program *program, const char *name,
                               char path[static PATH_MAX])
{
    text_copy(path, PATH_MAX, program->path);
    char *own_name = strrchr(path, '/') + 1;
    text_copy(own_name, (size_t)(path + PATH_MAX - own_name), name);
}

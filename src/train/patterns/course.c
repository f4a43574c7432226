#include "train/patterns/course.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/memory.h"
#include "train/run_files.h"

enum {
    PART_LESSONS = 50000, /* in one file of games: about a minute's work */
    PASSES = 14,          /* over all the lessons so far, in each round */
};

static const float top_rate = 0.007F;

/* What a round's study leaves. */
struct studied {
    struct parameters parameters;
    struct losses losses;
};

struct course {
    struct studied studied;
    alignas(64) struct pattern_weights weights;
    struct tuning plan;
    int64_t round; /* how many are done */
    uint64_t parts;
    struct plies plies;
    struct arena paths;
    const char *folder;
};

static enum error check_plan(const char *path, struct tuning plan)
{
    plan.rounds = 0; /* no round depends on how many follow it */
    struct run_file file;
    TRY(run_files_find(path, &file));
    if (!file.exists)
        return run_files_replace(path, &plan, sizeof plan);
    struct tuning stored;
    TRY(run_files_read(path, &stored, sizeof stored));
    if (memcmp(&stored, &plan, sizeof plan) != 0)
        return FAIL(ERR_USAGE, "%s was made with other flags; repeat those, or use a new file.",
                    path);
    return OK;
}

enum error course_open(const char *folder, const struct tuning *plan, struct course **course)
{
    TRY(run_files_make_folder(folder));
    struct course *opened = memory_alloc_aligned(sizeof *opened);
    opened->plan = *plan;
    opened->folder = arena_printf(&opened->paths, "%s", folder);
    enum error error = check_plan(arena_printf(&opened->paths, "%s/plan.bin", folder), *plan);
    if (error != OK) {
        course_close(opened);
        return error;
    }
    student_start(&opened->studied.parameters, (uint64_t)plan->seed);
    *course = opened;
    return OK;
}

void course_close(struct course *course)
{
    free(course->plies.at);
    arena_finish(&course->paths);
    free(course);
}

static enum error read_games(struct plies *plies, const char *path, size_t size)
{
    size_t count = size / sizeof *plies->at;
    plies->at = memory_resize(plies->at, (plies->count + count + 1) * sizeof *plies->at);
    struct ply *added = plies->at + plies->count;
    TRY(run_files_read(path, added, count * sizeof *added));
    if (size % sizeof *added != 0 || !bouts_are_sound(added, count))
        return FAIL(ERR_INTERNAL, "%s is damaged; delete it, and it will be made again.", path);
    plies->count += count;
    return OK;
}

static enum error add_games(struct course *course, size_t lessons)
{
    struct plies *plies = &course->plies;
    uint64_t part = course->parts++;
    const char *path =
        arena_printf(&course->paths, "%s/games-%" PRIu64 ".bin", course->folder, part);
    struct run_file file;
    TRY(run_files_find(path, &file));
    if (file.exists)
        return read_games(plies, path, file.size);

    struct session session = {
        .networks = {weights_for(PATTERN_CONNECT), course->round > 0 ? &course->weights : NULL},
        .seed = (uint64_t)course->plan.seed << 32 | part,
        .nodes = (uint64_t)course->plan.nodes,
        .lessons = lessons,
    };
    size_t old = plies->count;
    bouts_play(plies, &session);
    return run_files_replace(path, plies->at + old, (plies->count - old) * sizeof *plies->at);
}

static enum error study(struct course *course, size_t lessons)
{
    struct studied *studied = &course->studied;
    const char *path =
        arena_printf(&course->paths, "%s/round-%" PRId64 ".bin", course->folder, course->round);
    struct run_file file;
    TRY(run_files_find(path, &file));
    if (file.exists)
        return run_files_read(path, studied, sizeof *studied);

    uint64_t seed = (uint64_t)course->plan.seed << 32 | (uint64_t)course->round;
    struct deck *deck = deck_create(course->plies.at, course->plies.count, seed);
    studied->losses = student_study(&studied->parameters, deck, PASSES * lessons, top_rate);
    deck_destroy(deck);
    return run_files_replace(path, studied, sizeof *studied);
}

enum error course_run_round(struct course *course, struct round_report *report)
{
    for (int64_t left = course->plan.positions; left > 0; left -= PART_LESSONS)
        TRY(add_games(course, (size_t)MIN(left, PART_LESSONS)));
    course->round++;
    size_t lessons = (size_t)(course->round * course->plan.positions);
    TRY(study(course, lessons));
    student_export(&course->studied.parameters, &course->weights);
    *report = (struct round_report){course->round, lessons, course->studied.losses};
    return OK;
}

const struct pattern_weights *course_weights(const struct course *course)
{
    return &course->weights;
}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run_folder.h"
#include "search/ultimate/network.h"
#include "train/ultimate/samples.h"
#include "train/ultimate/trainer.h"
#include "ultimate_games.h"

static const struct plan tiny = {.seed = 7, .rounds = 3, .games = 12, .nodes = 100, .batches = 2};

static struct progress train(const char *folder, const struct plan *plan, int rounds, int threads)
{
    struct trainer *trainer;
    assert_int_equal(trainer_open(folder, plan, &trainer), OK);
    for (int i = 0; i < rounds; i++)
        assert_int_equal(trainer_run_round(trainer, threads), OK);
    struct progress progress = trainer_progress(trainer);
    trainer_close(trainer);
    return progress;
}

static const void *read_weights(void **state, const char *name)
{
    struct fixture *fixture = *state;
    void *bytes = arena_alloc(&fixture->arena, sizeof(struct network) + 1);
    FILE *file = fopen(path_of(state, name), "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, sizeof(struct network) + 1, file), sizeof(struct network));
    fclose(file);
    return bytes;
}

static void a_run_that_was_stopped_ends_with_the_same_weights(void **state)
{
    train(path_of(state, "whole"), &tiny, 3, 1);

    train(path_of(state, "stopped"), &tiny, 1, 2);
    const void *early = read_weights(state, "stopped/weights.bin");
    FILE *samples = fopen(path_of(state, "stopped/samples.bin"), "ab");
    fputs("a round that was being saved", samples);
    fclose(samples);
    train(path_of(state, "stopped"), &tiny, 1, 3);
    assert_int_equal(train(path_of(state, "stopped"), &tiny, 1, 2).round, 3);

    const void *whole = read_weights(state, "whole/weights.bin");
    assert_memory_equal(read_weights(state, "stopped/weights.bin"), whole, sizeof(struct network));
    assert_memory_not_equal(early, whole, sizeof(struct network));
}

static void more_study_fits_the_same_games_better(void **state)
{
    struct plan longer = tiny;
    longer.batches = 40;
    double brief = train(path_of(state, "brief"), &tiny, 1, 1).error;
    double thorough = train(path_of(state, "thorough"), &longer, 1, 1).error;
    assert_true(thorough < 0.9 * brief);
}

static void a_folder_of_another_plan_or_with_a_damaged_file_is_refused(void **state)
{
    const char *folder = path_of(state, "run");
    train(folder, &tiny, 1, 1);

    struct trainer *trainer;
    struct plan other = tiny;
    other.seed++;
    assert_int_equal(trainer_open(folder, &other, &trainer), ERR_USAGE);

    assert_int_equal(truncate(path_of(state, "run/samples.bin"), 100), 0);
    assert_int_equal(trainer_open(folder, &tiny, &trainer), ERR_INTERNAL);
    assert_non_null(strstr(error_detail(), "samples.bin is cut short"));

    assert_int_equal(truncate(path_of(state, "run/checkpoint.bin"), 100), 0);
    assert_int_equal(trainer_open(folder, &tiny, &trainer), ERR_INTERNAL);
    assert_non_null(strstr(error_detail(), "is not a checkpoint"));
}

TEST(every_symmetry_of_a_position_has_the_same_future)
{
    struct symmetries symmetries;
    symmetries_init(&symmetries);
    struct rng rng = {1};
    for (int i = 0; i < 20; i++) {
        struct position position = random_ultimate(&rng, 30 + i);
        struct position turned = position;
        for (unsigned which = 1; which < SYMMETRIES; which++) {
            turned.state.ultimate = symmetries_apply(&symmetries, which, &position.state.ultimate);
            assert_memory_not_equal(&turned.state.ultimate, &position.state.ultimate,
                                    sizeof(struct ultimate));
            assert_int_equal(position_perft(&turned, 3), position_perft(&position, 3));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_run_that_was_stopped_ends_with_the_same_weights),
        IN_FOLDER(more_study_fits_the_same_games_better),
        IN_FOLDER(a_folder_of_another_plan_or_with_a_damaged_file_is_refused),
        cmocka_unit_test(every_symmetry_of_a_position_has_the_same_future),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The training of the pattern network, and how both of the grids' trainers resume. */
#include "grid_games.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "run_folder.h"
#include "train/patterns/course.h"

static const struct tuning tiny = {
    .connect = 5, .seed = 1, .rounds = 2, .positions = 100, .nodes = 100};

static void a_small_network_that_was_stopped_ends_with_the_same_weights(void **state)
{
    const char *path = path_of(state, "checkpoint");
    struct tuner *whole = tuner_create(&tiny);
    assert_int_equal(tuner_resume(whole, path), OK);
    tuner_run_round(whole);
    assert_int_equal(tuner_save(whole, path), OK);
    tuner_run_round(whole);

    struct tuner *resumed = tuner_create(&tiny);
    assert_int_equal(tuner_resume(resumed, path), OK);
    assert_memory_not_equal(&resumed->weights, &whole->weights, sizeof whole->weights);
    assert_int_equal(tuner_run_round(resumed).round, 2);
    assert_memory_equal(&resumed->weights, &whole->weights, sizeof whole->weights);
    tuner_destroy(whole);
    tuner_destroy(resumed);
}

static enum error resume_small(const struct tuning *plan, const char *path)
{
    struct tuner *tuner = tuner_create(plan);
    enum error error = tuner_resume(tuner, path);
    tuner_destroy(tuner);
    return error;
}

static void a_checkpoint_of_another_plan_unreadable_or_cut_short_is_refused(void **state)
{
    const char *path = path_of(state, "checkpoint");
    struct tuner *tuner = tuner_create(&tiny);
    tuner_run_round(tuner);
    assert_int_equal(tuner_save(tuner, path), OK);
    tuner_destroy(tuner);

    struct tuning other = tiny;
    other.nodes++;
    assert_int_equal(resume_small(&other, path), ERR_USAGE);
    assert_int_equal(resume_small(&tiny, path_of(state, "checkpoint/inside")), ERR_INTERNAL);
    assert_int_equal(truncate(path, (off_t)fit_size() + 1001), 0);
    assert_int_equal(resume_small(&tiny, path), ERR_INTERNAL);
    assert_int_equal(truncate(path, 10), 0);
    assert_int_equal(resume_small(&tiny, path), ERR_INTERNAL);
}

static const void *weights_after(void **state, const char *folder, int rounds)
{
    struct fixture *fixture = *state;
    struct course *course;
    struct round_report report;
    assert_int_equal(course_open(path_of(state, folder), &tiny, &course), OK);
    for (int i = 0; i < rounds; i++)
        assert_int_equal(course_run_round(course, &report), OK);
    void *copy = arena_alloc(&fixture->arena, sizeof(struct pattern_weights));
    memcpy(copy, course_weights(course), sizeof(struct pattern_weights));
    course_close(course);
    return copy;
}

static void a_pattern_network_that_was_stopped_ends_with_the_same_weights(void **state)
{
    const void *whole = weights_after(state, "whole", 2);
    const void *early = weights_after(state, "stopped", 1);
    assert_memory_not_equal(early, whole, sizeof(struct pattern_weights));
    assert_memory_equal(weights_after(state, "stopped", 2), whole, sizeof(struct pattern_weights));

    assert_int_equal(remove(path_of(state, "stopped/round-2.bin")), 0);
    assert_memory_equal(weights_after(state, "stopped", 2), whole, sizeof(struct pattern_weights));
}

static void a_folder_of_another_plan_or_with_damaged_games_is_refused(void **state)
{
    weights_after(state, "run", 1);
    struct course *course;
    struct tuning other = tiny;
    other.seed++;
    assert_int_equal(course_open(path_of(state, "run"), &other, &course), ERR_USAGE);

    FILE *games = fopen(path_of(state, "run/games-0.bin"), "r+b");
    fputs("not a game", games);
    fclose(games);
    struct round_report report;
    assert_int_equal(course_open(path_of(state, "run"), &tiny, &course), OK);
    assert_int_equal(course_run_round(course, &report), ERR_INTERNAL);
    assert_non_null(strstr(error_detail(), "games-0.bin is damaged"));
    course_close(course);
}

/* The errors of the engine's own judgement of a lesson, which its game has `plies` before. */
static struct losses engine_errors(const struct pattern_weights *weights, const struct ply *plies,
                                   int lesson)
{
    struct position position;
    position_start(&position, bouts_mode(plies), MARK_X);
    for (int i = 0; i < lesson; i++)
        position_play_legal(&position, plies[i].played);
    struct pvs *pvs = pvs_create();
    pvs_load(pvs, &position, (struct networks){.patterns = weights});
    struct cell_set near = field_near_marks(&pvs->field);
    struct cell_set sound = threats_sound_moves(&pvs->field);
    set_intersect(&near, &sound);
    struct cells moves;
    set_list(&near, &moves);
    int priors[MAX_CELLS];
    eval_moves(pvs->eval, &pvs->field, &moves, priors);

    double total = 0;
    double best = 0;
    for (int i = 0; i < moves.count; i++) {
        total += exp((double)priors[i] / PRIOR_SCALE);
        best += moves.at[i] == plies[lesson].best ? exp((double)priors[i] / PRIOR_SCALE) : 0;
    }
    double score = eval_position(pvs->eval, &pvs->field);
    pvs_destroy(pvs);
    return (struct losses){log(1 + exp(-score / EVAL_SCALE)), log(total / best)};
}

TEST(study_learns_a_lesson_and_the_engine_then_judges_it_as_the_floats_do)
{
    struct position game = position_of("renju", "h8 i9 g9 i7 i8 g8 j8 k8");
    struct ply plies[MAX_SIDE];
    int last = game.moves.count - 1;
    for (int i = 0; i <= last; i++) {
        cell_t move = game.moves.at[i];
        plies[i] = (struct ply){RULE_RENJU, 15, (uint8_t)i, i == last, move, NO_CELL, 1};
    }
    plies[last].best = plies[last].played;
    plies[last].played = 0; /* a stray move, so that the lesson's score stays as it is */

    struct parameters *parameters = memory_alloc_aligned(sizeof *parameters);
    struct pattern_weights *weights = memory_alloc_aligned(sizeof *weights);
    struct deck *deck = deck_create(plies, (size_t)last + 1, 1);
    student_start(parameters, 1);
    struct losses before = student_study(parameters, deck, 1, 0);
    student_study(parameters, deck, 3000, 0.2F);
    struct losses after = student_study(parameters, deck, 1, 0);
    assert_true(after.score < 0.8 * before.score);
    assert_true(after.move < 0.8 * before.move);

    student_export(parameters, weights);
    struct losses engine = engine_errors(weights, plies, last);
    assert_float_equal(engine.score, after.score, 0.03);
    assert_float_equal(engine.move, after.move, 0.1);
    deck_destroy(deck);
    free(weights);
    free(parameters);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_small_network_that_was_stopped_ends_with_the_same_weights),
        IN_FOLDER(a_checkpoint_of_another_plan_unreadable_or_cut_short_is_refused),
        IN_FOLDER(a_pattern_network_that_was_stopped_ends_with_the_same_weights),
        IN_FOLDER(a_folder_of_another_plan_or_with_damaged_games_is_refused),
        cmocka_unit_test(study_learns_a_lesson_and_the_engine_then_judges_it_as_the_floats_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "cli/connect/outside_engine.h"

#include <string.h>

#include "base/clock.h"

enum {
    START_PATIENCE_MS = 30 * SECOND_MS, /* some load large networks */
    TRIAL_MOVE_MS = 100,
};

void outside_engine_end(struct outside_engine *engine)
{
    engine_process_end(&engine->conversation.process, engine->setup->dialect->farewell);
}

static enum error end_on_failure(struct outside_engine *engine, enum error error)
{
    if (error != OK)
        engine_process_end(&engine->conversation.process, "");
    return error;
}

enum error outside_engine_start(struct outside_engine *engine)
{
    const struct engine_setup *setup = engine->setup;
    struct conversation *conversation = &engine->conversation;
    if (conversation->process.id != 0)
        return OK;
    *conversation = (struct conversation){0};
    TRY(engine_process_start(&conversation->process, setup->command, setup->stop_fd));
    int64_t deadline_ms = clock_now_ms() + START_PATIENCE_MS;
    return end_on_failure(engine, setup->dialect->greet(conversation, setup->mode, deadline_ms));
}

static enum error play_checked(struct position *position, const cell_t *cells, int count)
{
    for (int i = 0; i < count; i++)
        if (position_play(position, cells[i]) != OK)
            return FAIL(ERR_INTERNAL, "It chose a move that is not legal: %s", error_detail());
    return OK;
}

/* Whether the position goes on from the moves that the engine knows, as it does but for a takeback.
 */
static bool goes_on_from(const struct position *position, const struct cells *known)
{
    return known->count <= position->moves.count &&
           memcmp(known->at, position->moves.at, (size_t)known->count * sizeof(cell_t)) == 0;
}

enum error outside_engine_move(struct outside_engine *engine, const struct position *position,
                               const struct time_budget *time, cell_t *cell)
{
    struct conversation *conversation = &engine->conversation;
    const struct dialect *dialect = engine->setup->dialect;
    bool changes_sides = conversation->known.count > 0 &&
                         (position->moves.count - conversation->known.count) % 2 == 0;
    if (!goes_on_from(position, &conversation->known) ||
        (changes_sides && !dialect->is_stateless)) {
        outside_engine_end(engine);
        TRY(outside_engine_start(engine));
    }
    struct position next = *position;
    TRY(end_on_failure(engine, dialect->ask_move(conversation, position, time, cell)));
    TRY(end_on_failure(engine, play_checked(&next, cell, 1)));
    conversation->known = next.moves;
    return OK;
}

static enum error check_opening(const struct position *position,
                                const struct opening_answer *answer)
{
    int marks = position->moves.count;
    int most = marks == OPENING_MAX_MARKS ? 2 : 1;
    if (marks == 0 ? answer->count != OPENING_MAX_MARKS : answer->count > most)
        return FAIL(ERR_INTERNAL, "It placed %d marks after %d of the opening.", answer->count,
                    marks);
    struct position next = *position;
    return play_checked(&next, answer->cells, answer->count);
}

bool outside_engine_may_open(const struct outside_engine *engine)
{
    return engine->opening_form < engine->setup->dialect->opening_forms;
}

enum error outside_engine_open(struct outside_engine *engine, const struct position *position,
                               const struct time_budget *time, struct opening_answer *answer)
{
    enum error error = engine->setup->dialect->ask_opening(&engine->conversation, position, time,
                                                           engine->opening_form, answer);
    if (error == OK)
        error = check_opening(position, answer);
    engine->opening_form += error != OK;
    return end_on_failure(engine, error);
}

enum error outside_engine_try(const struct engine_setup *setup)
{
    struct outside_engine engine = {.setup = setup};
    struct position position;
    position_start(&position, setup->mode, MARK_X);
    TRY(outside_engine_start(&engine));

    struct time_budget time = {TRIAL_MOVE_MS, .deadline_ms = clock_now_ms() + START_PATIENCE_MS};
    cell_t cell;
    TRY(outside_engine_move(&engine, &position, &time, &cell));
    outside_engine_end(&engine);
    return OK;
}

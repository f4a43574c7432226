#include "search/search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "search/engine.h"

static const struct {
    const char *family;
    const struct engine *engine;
} engines[] = {
    {"ultimate", &engine_ultimate}, {"grid", &engine_grid},   {"gravity", &engine_gravity},
    {"misere", &engine_misere},     {"qubic", &engine_qubic}, {"vanishing", &engine_vanishing},
};

enum {
    KEPT_ENGINES = SEARCHER_MEMORY_MB / ENGINE_MEMORY_MB
};

struct slot {
    const struct engine *engine;
    void *tables;
};

/* The tables of the engines that were used last, the latest first. */
struct searcher {
    struct slot slots[KEPT_ENGINES];
};

static const struct engine *engine_of(struct mode mode)
{
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        if (text_equal(engines[i].family, mode_family(mode)))
            return engines[i].engine;
    abort(); /* a test plays every registered mode, so a family cannot ship without an engine */
}

static void slot_finish(struct slot *slot)
{
    if (slot->engine)
        slot->engine->destroy(slot->tables);
}

/* Brings the position's engine to the front, replacing the least recently used if it is new. */
static struct slot slot_for(struct searcher *searcher, const struct position *position)
{
    assert(position->outcome.ending == ENDING_NONE);
    const struct engine *engine = engine_of(position->mode);
    size_t at = 0;
    while (at < KEPT_ENGINES - 1 && searcher->slots[at].engine != engine)
        at++;
    struct slot slot = searcher->slots[at];
    if (slot.engine != engine) {
        slot_finish(&slot);
        slot = (struct slot){engine, engine->create()};
    }
    memmove(&searcher->slots[1], &searcher->slots[0], at * sizeof slot);
    searcher->slots[0] = slot;
    return slot;
}

struct searcher *searcher_create(void)
{
    return memory_alloc(sizeof(struct searcher));
}

void searcher_destroy(struct searcher *searcher)
{
    for (size_t i = 0; i < KEPT_ENGINES; i++)
        slot_finish(&searcher->slots[i]);
    free(searcher);
}

void search_analyse(struct searcher *searcher, const struct position *position,
                    const struct search_limits *limits, struct analysis *analysis)
{
    struct slot slot = slot_for(searcher, position);
    *analysis = (struct analysis){.best = NO_CELL};
    slot.engine->analyse(slot.tables, position, limits, analysis);
}

cell_t search_choose(struct searcher *searcher, const struct position *position, int level,
                     uint64_t seed, const struct search_limits *limits)
{
    assert(level >= MIN_LEVEL && level <= MAX_LEVEL);
    struct slot slot = slot_for(searcher, position);
    return slot.engine->choose(slot.tables, position, level, seed, limits);
}

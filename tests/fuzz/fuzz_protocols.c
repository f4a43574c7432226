/* The engine protocols: Gomocup's for a grid, and CodinGame's for Ultimate. */
#include "fuzz.h"

#include "cli/protocol/codingame.h"
#include "cli/protocol/gomocup.h"

static struct mode mode_named(const char *name)
{
    struct mode mode;
    assert(mode_parse(name, &mode) == OK);
    return mode;
}

static void fuzz(char *text, size_t length)
{
    (void)length;
    /* Making one costs more than all the rest. */
    /* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
    static struct searcher *searcher;
    if (!searcher)
        searcher = searcher_create();

    struct contestant contestant = {searcher, MIN_LEVEL, .limits.nodes = 10};
    struct gomocup gomocup;
    gomocup_init(&gomocup, &contestant, mode_named("grid-5x5-4"));
    struct codingame codingame;
    codingame_init(&codingame, &contestant, mode_named("ultimate"));

    struct buffer replies = {0};
    bool codingame_ended = false;
    while (text) {
        const char *line = strsep(&text, "\n");
        if (!gomocup.ended)
            gomocup_read(&gomocup, line, &replies);
        if (!codingame_ended)
            codingame_ended = is_refused(codingame_read(&codingame, line, &replies));
    }
    assert(text_is_utf8(buffer_text(&replies), replies.length));
    assert(replies.length == 0 || replies.data[replies.length - 1] == '\n');
    buffer_finish(&replies);
}

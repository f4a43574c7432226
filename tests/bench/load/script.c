#include "script.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    /* A last frame of text, and the bit that says it is masked. */
    FRAME_TEXT = 0x81,
    FRAME_MASKED = 0x80,
    FRAME_LONG = 126,
};

static const char *const verbs[] = {
    [STEP_CONNECT] = "connect", [STEP_WRITE] = "write", [STEP_SAY] = "say",
    [STEP_AWAIT] = "await",     [STEP_KEEP] = "keep",   [STEP_CLOSE] = "close",
    [STEP_PAUSE] = "pause",     [STEP_START] = "start", [STEP_STOP] = "stop",
};

static bool names_variable(const char *text)
{
    return text[0] >= 'A' && text[0] < 'A' + VARIABLE_COUNT;
}

bool script_add(struct script *script, const char *line, int socket_count)
{
    size_t verb = 0;
    while (verb < COUNT_OF(verbs) && !text_starts_with(line, verbs[verb]))
        verb++;
    if (verb == COUNT_OF(verbs))
        return false;

    char *text;
    long socket = strtol(line + strlen(verbs[verb]), &text, 10);
    text += *text == ' ';
    if (socket < 0 || socket >= socket_count || (verb == STEP_KEEP && !names_variable(text)))
        return false;
    script->steps = memory_resize(script->steps, (script->count + 1) * sizeof *script->steps);
    script->steps[script->count++] = (struct step){verb, (int)socket, memory_copy_text(text)};
    return true;
}

void script_finish(struct script *script)
{
    for (size_t i = 0; i < script->count; i++)
        free(script->steps[i].text);
    free(script->steps);
    *script = (struct script){0};
}

static void add_expanded(struct buffer *bytes, const char *text, const struct variables *variables)
{
    while (*text) {
        size_t length = 1;
        if (text[0] == '$' && names_variable(text + 1)) {
            buffer_add_text(bytes, variables->values[text[length++] - 'A']);
        } else if (text[0] == '\t') {
            buffer_add_text(bytes, "\r\n");
        } else {
            length += strcspn(text + 1, "$\t");
            buffer_add(bytes, text, length);
        }
        text += length;
    }
}

/* A mask of zeros leaves the text as it is, and costs a server as much as any other. */
static void add_frame(struct buffer *bytes, const struct buffer *text)
{
    size_t length = text->length;
    unsigned char head[] = {FRAME_TEXT, FRAME_MASKED | MIN(length, FRAME_LONG), length >> 8,
                            length};
    buffer_add(bytes, head, length < FRAME_LONG ? 2 : 4);
    buffer_add(bytes, "\0\0\0\0", 4);
    buffer_add(bytes, text->data, length);
}

void step_render(const struct step *step, const struct variables *variables, struct buffer *bytes)
{
    buffer_truncate(bytes, 0);
    struct buffer message = {0};
    add_expanded(step->verb == STEP_SAY ? &message : bytes, step->text, variables);
    if (step->verb == STEP_SAY)
        add_frame(bytes, &message);
    buffer_finish(&message);
}

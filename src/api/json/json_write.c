#include "api/json/json_write.h"

#include <stdalign.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"

enum {
    SCRATCH_SIZE = 32 * 1024, /* the tree of any usual game */
    USUAL_JSON_SIZE = 2048,
};

/* Where a tree is built that is only to be printed. Its nodes then cost no malloc and no free. */
struct scratch {
    size_t used;
    bool building;
    bool overflowed; /* some nodes are on the heap after all */
    alignas(max_align_t) char bytes[SCRATCH_SIZE];
};

/* cJSON's allocation hooks take no context, so each thread has its own here. */
/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static _Thread_local struct scratch *scratch;

static void *allocate(size_t size)
{
    if (!scratch || !scratch->building)
        return malloc(size);
    size_t room = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (room > SCRATCH_SIZE - scratch->used) {
        scratch->overflowed = true;
        return malloc(size);
    }
    scratch->used += room;
    return scratch->bytes + scratch->used - room;
}

static void release(void *memory)
{
    if (!scratch || (uintptr_t)memory - (uintptr_t)scratch->bytes >= SCRATCH_SIZE)
        free(memory);
}

void json_write_init(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

char *json_build_and_print(cJSON *(*build)(const void *context), const void *context)
{
    struct scratch own;
    own.used = 0;
    own.building = true;
    own.overflowed = false;
    scratch = &own;
    cJSON *tree = build(context);
    own.building = false;

    char *text = cJSON_PrintBuffered(tree, USUAL_JSON_SIZE, false);
    if (own.overflowed || own.used == 0)
        cJSON_Delete(tree);
    scratch = NULL;
    return text;
}

void json_append(struct buffer *text, cJSON *tree)
{
    char *json = cJSON_PrintUnformatted(tree);
    buffer_add_text(text, json);
    free(json);
    cJSON_Delete(tree);
}

cJSON *json_add(cJSON *object, const char *name, cJSON *item)
{
    cJSON_AddItemToObjectCS(object, name, item);
    return item;
}

void json_add_text(cJSON *object, const char *name, const char *text)
{
    json_add(object, name, text && text[0] ? cJSON_CreateString(text) : cJSON_CreateNull());
}

/* cJSON would print it as a double, and then read it back to check. */
void json_add_int(cJSON *object, const char *name, int64_t value)
{
    char digits[TEXT_INTEGER_SIZE];
    json_add(object, name, cJSON_CreateRaw(text_of_integer(digits, value)));
}

void json_add_bool(cJSON *object, const char *name, bool value)
{
    json_add(object, name, cJSON_CreateBool(value));
}

cJSON *json_id(int64_t id)
{
    char digits[TEXT_INTEGER_SIZE];
    return cJSON_CreateString(text_of_integer(digits, id));
}

void json_add_id(cJSON *object, const char *name, int64_t id)
{
    json_add(object, name, json_id(id));
}

void json_add_time(cJSON *object, const char *name, int64_t unix_ms)
{
    char timestamp[TIMESTAMP_SIZE];
    clock_format(unix_ms, timestamp);
    json_add_text(object, name, timestamp);
}

void json_add_param_list(cJSON *object, const struct error_param *list)
{
    cJSON *params = json_add(object, "params", cJSON_CreateObject());
    for (const struct error_param *param = list; param->name; param++) {
        if (param->text[0])
            json_add_text(params, param->name, param->text);
        else
            json_add_int(params, param->name, param->number);
    }
}

void json_add_params(cJSON *object, const struct failure *failure)
{
    json_add_param_list(object, failure->params);
}

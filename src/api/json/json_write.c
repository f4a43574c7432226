#include "api/json/json_write.h"

#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"

void json_append(struct buffer *text, cJSON *tree)
{
    char *json = cJSON_PrintUnformatted(tree);
    buffer_add_text(text, json);
    free(json);
    cJSON_Delete(tree);
}

cJSON *json_add(cJSON *object, const char *name, cJSON *item)
{
    assert(cJSON_IsObject(object)); /* a leaf from json_finish would drop the item silently */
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

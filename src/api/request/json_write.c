#include "api/request/json_write.h"

#include <inttypes.h>
#include <stdio.h>

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"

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
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    json_add(object, name, cJSON_CreateRaw(digits));
}

void json_add_bool(cJSON *object, const char *name, bool value)
{
    json_add(object, name, cJSON_CreateBool(value));
}

cJSON *json_id(int64_t id)
{
    char text[sizeof "-9223372036854775808"];
    snprintf(text, sizeof text, "%" PRId64, id);
    return cJSON_CreateString(text);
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

#include "api/json/json_read.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/http.h"

#define JSON_SPACE " \t\r\n"

static bool is_listed(const char *name, const char *list)
{
    size_t length = strlen(name);
    while (*list) {
        size_t listed_length = strcspn(list, " ");
        if (listed_length == length && strncmp(list, name, length) == 0)
            return true;
        list += listed_length + (list[listed_length] == ' ');
    }
    return false;
}

/* `text` follows a backslash. cJSON would silently end a string at a NUL or a broken escape. */
static enum error check_escape(const char *text)
{
    if (text[0] != 'u')
        return OK;
    if (strspn(text + 1, "0123456789abcdefABCDEF") < 4)
        return FAIL(ERR_BAD_REQUEST, "In JSON, \\u must be followed by four hexadecimal digits.");
    if (text_starts_with(text, "u0000"))
        return FAIL(ERR_BAD_REQUEST, "Text cannot hold the character \\u0000.");
    return OK;
}

/* cJSON reads numbers with strtod, which also takes 01, 1. and -.5. `text` is outside a string. */
static bool is_loose_number(const char *text, char before)
{
    bool after_digit = isdigit((unsigned char)before);
    bool before_digit = isdigit((unsigned char)text[1]);
    if (text[0] == '.')
        return !after_digit || !before_digit;
    return text[0] == '0' && before_digit && !after_digit && !strchr(".eE+", before);
}

/* Refuses what JSON forbids and cJSON accepts. */
static enum error check_bytes(const char *text, size_t length)
{
    if (!text_is_utf8(text, length))
        return FAIL(ERR_BAD_REQUEST, "JSON must be UTF-8, and this is not.");

    bool in_string = false;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte < ' ' && (in_string || byte == '\0' || !strchr(JSON_SPACE, byte)))
            return FAIL(ERR_BAD_REQUEST, "JSON cannot hold the control character at byte %zu.", i);
        if (!in_string && i > 0 && is_loose_number(text + i, text[i - 1]))
            return FAIL(ERR_BAD_REQUEST, "This is not JSON: see the number at byte %zu.", i);
        if (in_string && byte == '\\')
            TRY(check_escape(text + ++i));
        else if (byte == '"')
            in_string = !in_string;
    }
    return OK;
}

static bool looks_like_form(const char *text)
{
    size_t name_length = strspn(text, "abcdefghijklmnopqrstuvwxyz_");
    return name_length > 0 && text[name_length] == '=';
}

static cJSON *form_value(const char *name, char *value)
{
    for (char *plus = value; (plus = strchr(plus, '+'));)
        *plus = ' ';

    int64_t number;
    if (is_listed(name, "password current code") || !http_decode(value))
        return cJSON_CreateString("…"); /* a secret is not repeated */
    if (is_listed(name, "ply level") && text_to_integer(value, INT32_MIN, INT32_MAX, &number))
        return cJSON_CreateNumber((double)number);
    if (is_listed(name, "rated bot") && is_listed(value, "true false"))
        return cJSON_CreateBool(text_equal(value, "true"));
    return cJSON_CreateString(value);
}

/* Refuses `a=1&b=2` with the JSON that was meant. */
static enum error refuse_form(const char *text)
{
    cJSON *meant = cJSON_CreateObject();
    char *form = memory_copy_text(text);
    for (char *rest = form; rest;) {
        char *value = strsep(&rest, "&");
        const char *name = strsep(&value, "=");
        if (value)
            cJSON_AddItemToObject(meant, name, form_value(name, value));
    }

    char *json = cJSON_PrintUnformatted(meant);
    error_explain("The body must be JSON, not a form: send %s", json);
    free(json);
    free(form);
    cJSON_Delete(meant);
    return ERR_BAD_REQUEST;
}

enum error json_parse_object(const char *text, size_t length, cJSON **object)
{
    if (strspn(text, JSON_SPACE) == length) {
        *object = cJSON_CreateObject();
        return OK;
    }
    if (looks_like_form(text))
        return refuse_form(text);
    TRY(check_bytes(text, length));

    const char *end = text;
    cJSON *parsed = cJSON_ParseWithLengthOpts(text, length + 1, &end, true);
    if (!parsed)
        return FAIL(ERR_BAD_REQUEST,
                    "This is not JSON: it goes wrong at byte %td. Names and texts need double "
                    "quotes, as in {\"move\":\"e5\"}.",
                    end - text);
    if (!cJSON_IsObject(parsed)) {
        cJSON_Delete(parsed);
        return FAIL(ERR_BAD_REQUEST, "The JSON must be an object, such as {\"move\":\"e5\"}.");
    }
    *object = parsed;
    return OK;
}

const cJSON *json_field(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

enum error json_check_fields(const cJSON *object, const char *allowed)
{
    for (const cJSON *field = object->child; field; field = field->next) {
        if (!is_listed(field->string, allowed))
            return FAIL(ERR_BAD_REQUEST, "The field \"%.60s\" is unknown; this takes %s%s.",
                        field->string, allowed[0] ? "only: " : "no fields", allowed);
        if (json_field(object, field->string) != field)
            return FAIL(ERR_BAD_REQUEST, "The field \"%s\" is repeated.", field->string);
    }
    return OK;
}

enum error json_require(const cJSON *object, const char *name)
{
    if (!json_field(object, name))
        return FAIL(ERR_BAD_REQUEST, "The field \"%s\" is missing.", name);
    return OK;
}

static enum error wrong_type(const char *name, const char *wanted)
{
    return FAIL(ERR_BAD_REQUEST, "The field \"%s\" must be %s.", name, wanted);
}

enum error json_read_text(const cJSON *object, const char *name, const char **text)
{
    const cJSON *field = json_field(object, name);
    if (!field)
        return OK;
    if (!cJSON_IsString(field))
        return wrong_type(name, "a string");
    *text = field->valuestring;
    return OK;
}

enum error json_read_bool(const cJSON *object, const char *name, bool *value)
{
    const cJSON *field = json_field(object, name);
    if (!field)
        return OK;
    if (!cJSON_IsBool(field))
        return wrong_type(name, "true or false");
    *value = cJSON_IsTrue(field);
    return OK;
}

enum error json_read_int(const cJSON *object, const char *name, int min, int max, int *value)
{
    const cJSON *field = json_field(object, name);
    if (!field)
        return OK;

    double number = field->valuedouble;
    if (!cJSON_IsNumber(field) || number != floor(number) || number < min || number > max)
        return FAIL(ERR_BAD_REQUEST, "The field \"%s\" must be a whole number from %d to %d.", name,
                    min, max);
    *value = (int)number;
    return OK;
}

enum error json_read_choice(const cJSON *object, const char *name, const char *const *choices,
                            int count, int *choice)
{
    const char *text = NULL;
    TRY(json_read_text(object, name, &text));
    return text ? choice_find(name, text, choices, count, choice) : OK;
}

enum error json_read_object(const cJSON *object, const char *name, const char *allowed,
                            const cJSON **inner)
{
    const cJSON *field = json_field(object, name);
    *inner = cJSON_IsObject(field) ? field : NULL;
    if (*inner)
        return json_check_fields(field, allowed);
    return !field || cJSON_IsNull(field) ? OK : wrong_type(name, "an object or null");
}

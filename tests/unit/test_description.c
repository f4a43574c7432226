/* The OpenAPI description says what the route table and the list of errors do. */
#include "unit.h"

#include <string.h>

#include "api/json/json_read.h"
#include "api/resource_list.h"
#include "base/embed/embedded.h"
#include "base/text.h"

extern const struct embedded_folder embedded_openapi;

static int parse(void **state)
{
    *state = cJSON_Parse((const char *)embedded_openapi.files[0].bytes);
    return *state ? 0 : 1;
}

static int release(void **state)
{
    cJSON_Delete(*state);
    return 0;
}

/* It ignores case, which makes a route's method its operation's name. NULL gives NULL. */
static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItem(object, name);
}

static const cJSON *first_of(const cJSON *list_or_null)
{
    return list_or_null ? list_or_null->child : NULL;
}

static const cJSON *schema_named(const cJSON *api, const char *name)
{
    return member(member(member(api, "components"), "schemas"), name);
}

static const cJSON *operation_of(const cJSON *api, const struct route *route)
{
    return member(member(member(api, "paths"), route->path), route->method);
}

/* Adds a member to `fields` for each field that any form of the schema has. */
static void collect_fields(const cJSON *api, const cJSON *schema, cJSON *fields)
{
    const char *reference = cJSON_GetStringValue(member(schema, "$ref"));
    if (reference)
        schema = schema_named(api, strrchr(reference, '/') + 1);
    for (const cJSON *item = first_of(member(schema, "properties")); item; item = item->next) {
        if (!member(fields, item->string))
            cJSON_AddNullToObject(fields, item->string);
    }
    for (const cJSON *item = first_of(member(schema, "oneOf")); item; item = item->next)
        collect_fields(api, item, fields);
    for (const cJSON *item = first_of(member(schema, "allOf")); item; item = item->next)
        collect_fields(api, item, fields);
}

static int count_words(const char *text)
{
    int count = 0;
    for (const char *at = text; *at; at++)
        count += *at != ' ' && (at == text || at[-1] == ' ');
    return count;
}

static bool is_page(const struct route *route)
{
    static const char *const others[] = {"/api/", "/healthz", "/readyz", "/metrics"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (text_starts_with(route->path, others[i]))
            return false;
    }
    return true;
}

TEST(it_has_every_route_and_no_other)
{
    int count = 0;
    const struct route *route;
    for (size_t i = 0; (route = resource_list_route_at(i)); i++) {
        if (!is_page(route) && !operation_of(*state, route))
            fail_msg("%s %s is not described", route->method, route->path);
        count += !is_page(route);
    }
    int described = 0;
    for (const cJSON *path = first_of(member(*state, "paths")); path; path = path->next)
        described += cJSON_GetArraySize(path);
    assert_int_equal(described, count);
}

TEST(each_route_takes_just_the_fields_that_it_describes)
{
    const struct route *route;
    for (size_t i = 0; (route = resource_list_route_at(i)); i++) {
        const cJSON *content =
            member(member(operation_of(*state, route), "requestBody"), "content");
        cJSON *fields = cJSON_CreateObject();
        collect_fields(*state, member(member(content, "application/json"), "schema"), fields);
        const char *taken = route->fields ? route->fields : "";
        bool agree = json_check_fields(fields, taken) == OK &&
                     cJSON_GetArraySize(fields) == count_words(taken);
        cJSON_Delete(fields);
        if (!agree)
            fail_msg("%s %s takes \"%s\", but describes others", route->method, route->path, taken);
    }
}

TEST(it_has_every_error_code_and_no_other)
{
    static const enum error errors[] = {
#define X(name, status, code, title) name,
        ERRORS(X)
#undef X
    };
    const cJSON *codes = member(schema_named(*state, "Code"), "enum");
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        int found = 0;
        for (const cJSON *code = first_of(codes); code; code = code->next)
            found += text_equal(code->valuestring, error_code(errors[i]));
        if (found != (errors[i] != ERR_USAGE))
            fail_msg("%s is described %d times", error_code(errors[i]), found);
    }
    assert_int_equal(cJSON_GetArraySize(codes), COUNT_OF(errors) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_every_route_and_no_other),
        cmocka_unit_test(each_route_takes_just_the_fields_that_it_describes),
        cmocka_unit_test(it_has_every_error_code_and_no_other),
    };
    return cmocka_run_group_tests(tests, parse, release);
}

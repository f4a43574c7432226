/* What is checked in a request: its JSON and that JSON's fields, and its Host and Origin. */
#include "fuzz.h"

#include "api/json/json_read.h"
#include "api/request/origin.h"
#include "api/resources/game_fields.h"

static void check_fields(const cJSON *body)
{
    is_refused(json_check_fields(body, "mode opponent mark first name clock rated level labels"));
    struct terms terms;
    if (!is_refused(game_fields_read_terms(body, &terms)))
        assert(terms.clock.per_move_s >= 0 && terms.clock.initial_s >= 0 && terms.level >= 0);
    enum mark mark;
    if (!is_refused(game_fields_read_mark(body, &mark)))
        assert(mark == MARK_X || mark == MARK_O);

    struct arena arena = {0};
    struct action action = {0};
    const struct name *name;
    struct name_policy policy = {0};
    is_refused(name_policy_block(&policy, &arena, "admin*\n*turnip*"));
    is_refused(game_fields_read_move(body, &action));
    is_refused(game_fields_read_labels(body, &policy, &arena, action.labels));
    is_refused(game_fields_read_name(body, &policy, "name", &arena, &name));
    arena_finish(&arena);
}

/* cJSON alone lets through bytes that are not text. */
static void check_json(const char *text, size_t length)
{
    cJSON *body = NULL;
    if (is_refused(json_parse_object(text, length, &body)))
        return;
    assert(cJSON_IsObject(body) && strlen(text) == length);
    char *printed = cJSON_PrintUnformatted(body);
    assert(text_is_utf8(printed, strlen(printed)));
    free(printed);
    check_fields(body);
    cJSON_Delete(body);
}

static void check_origin(const char *text)
{
    /* A host goes into links, headers and pages. */
    if (origin_host_is_valid(text))
        assert(!strpbrk(text, "/\\@?#<>\"' \r\n") && strlen(text) < ORIGIN_SIZE);
    if (origin_is_own(text, "own.example", NULL))
        assert(strcasestr(text, "://own.example"));

    char origin[ORIGIN_SIZE];
    if (!is_refused(origin_parse(text, origin)))
        assert(origin_is_own(origin, NULL, origin));
}

static void fuzz(char *text, size_t length)
{
    check_json(text, length);
    check_origin(text);
}

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static const struct {
    int status;
    const char *code;
    const char *title;
} errors[] = {[OK] = {200, "ok", "OK"},
#define X(name, status, code, title) [name] = {status, code, title},
              ERRORS(X)
#undef X
};

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own. */
static _Thread_local struct failure latest;

static PRINTF_LIKE(1, 0) void set_detail(const char *format, va_list arguments)
{
    char sentence[ERROR_DETAIL_SIZE];
    vsnprintf(sentence, sizeof sentence, format, arguments);
    text_make_printable(sentence);
    text_copy(latest.detail, sizeof latest.detail, sentence);
}

void error_explain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_detail(format, arguments);
    va_end(arguments);
    memset(latest.params, 0, sizeof latest.params);
}

void error_reword(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_detail(format, arguments);
    va_end(arguments);
}

void error_add_params(const struct error_param *params)
{
    for (; params->name; params++) {
        int at = 0;
        while (latest.params[at].name && !text_equal(latest.params[at].name, params->name))
            at++;
        if (at < ERROR_MAX_PARAMS)
            latest.params[at] = *params;
    }
}

struct error_param param_text(const char *name, const char *text)
{
    struct error_param param = {.name = name};
    text_copy(param.text, sizeof param.text, text);
    text_make_printable(param.text);
    return param;
}

struct error_param param_number(const char *name, int number)
{
    return (struct error_param){.name = name, .number = number};
}

struct error_param param_cause(const char *cause)
{
    return param_text("cause", cause);
}

const char *error_detail(void)
{
    return latest.detail;
}

int error_status(enum error error)
{
    return errors[error].status;
}

const char *error_code(enum error error)
{
    return errors[error].code;
}

const char *error_title(enum error error)
{
    return errors[error].title;
}

void failure_keep(struct failure *failure, enum error error)
{
    if (error == OK) {
        failure->detail[0] = '\0';
        failure->params[0].name = NULL;
    } else {
        *failure = latest;
    }
    failure->error = error;
}

enum error failure_raise(const struct failure *failure)
{
    if (failure->error != OK)
        latest = *failure;
    return failure->error;
}

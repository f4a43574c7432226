#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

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
static _Thread_local char detail[ERROR_DETAIL_SIZE];

void error_explain(const char *format, ...)
{
    char sentence[ERROR_DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);

    text_make_printable(sentence);
    text_copy(detail, sizeof detail, sentence);
}

const char *error_detail(void)
{
    return detail;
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
    failure->error = error;
    text_copy(failure->detail, sizeof failure->detail, error == OK ? "" : detail);
}

enum error failure_raise(const struct failure *failure)
{
    if (failure->error != OK)
        text_copy(detail, sizeof detail, failure->detail);
    return failure->error;
}

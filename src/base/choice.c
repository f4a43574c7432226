#include "base/choice.h"

#include <strings.h>

#include "base/buffer.h"

enum error choice_find(const char *what, const char *text, const char *const *choices, int count,
                       int *choice)
{
    for (int i = 0; i < count; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *choice = i;
            return OK;
        }
    }

    struct buffer list = {0};
    for (int i = 0; i < count; i++) {
        if (i > 0)
            buffer_add_text(&list, i + 1 < count ? ", " : " or ");
        buffer_add_text(&list, choices[i]);
    }
    error_explain("\"%s\" must be %s, not \"%.40s\".", what, buffer_text(&list), text);
    buffer_finish(&list);
    return ERR_BAD_REQUEST;
}

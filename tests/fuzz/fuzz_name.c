/* Players' names. */
#include "fuzz.h"

#include "base/names/name.h"

static void fuzz(char *text, size_t length)
{
    (void)length;
    struct name name;
    if (is_refused(name_parse(text, &name)))
        return;
    assert(name.text[0] && name.key[0] && !strchr(name.text, '/'));

    struct name again;
    assert(name_parse(name.text, &again) == OK);
    assert(text_equal(again.text, name.text) && text_equal(again.key, name.key));
    text_make_printable(again.text);
    assert(text_equal(again.text, name.text));
}

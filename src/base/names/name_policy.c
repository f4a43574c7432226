#include "base/names/name_policy.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

struct reserved_name {
    struct reserved_name *next;
    const char *key;
};

struct blocked_word {
    struct blocked_word *next;
    bool open_start; /* it may follow other letters of a word */
    bool open_end;
    size_t length;
    int32_t letters[];
};

enum {
    MAX_LETTERS = 1024
};

/* A text with its case, accents and punctuation taken away, so that "A.d-m_ín" is "admin". */
struct letters {
    size_t count;
    int32_t at[MAX_LETTERS];
    bool is_boundary[MAX_LETTERS + 1]; /* a word may start or end before this letter */
};

enum letter_class {
    CLASS_NONE,
    CLASS_LOWER,
    CLASS_UPPER,
    CLASS_DIGIT,
    CLASS_CASELESS, /* such as Chinese, which has no spaces between words either */
};

static enum letter_class class_of(int32_t code_point)
{
    if (code_point == '@' || code_point == '$')
        return CLASS_DIGIT; /* like digits, they stand in for letters */
    switch (utf8proc_category(code_point)) {
    case UTF8PROC_CATEGORY_LL:
        return CLASS_LOWER;
    case UTF8PROC_CATEGORY_LU:
        return CLASS_UPPER;
    case UTF8PROC_CATEGORY_ND:
        return CLASS_DIGIT;
    case UTF8PROC_CATEGORY_LO:
        return CLASS_CASELESS;
    default:
        return CLASS_NONE;
    }
}

static int32_t plain_letter(int32_t code_point)
{
    static const char stand_ins[] = "01345@7$";
    static const char letters[] = "oieasats";
    const char *found = code_point < 0x80 ? strchr(stand_ins, code_point) : NULL;
    return found ? letters[found - stand_ins] : utf8proc_tolower(code_point);
}

/* Returns false if the text is not UTF-8, or is too long. */
static bool read_letters(const char *text, size_t length, struct letters *letters)
{
    int32_t code_points[MAX_LETTERS];
    utf8proc_ssize_t count = utf8proc_decompose(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, code_points, MAX_LETTERS,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    if (count < 0 || count > MAX_LETTERS)
        return false;

    letters->count = 0;
    enum letter_class previous = CLASS_NONE;
    for (utf8proc_ssize_t i = 0; i < count; i++) {
        enum letter_class class = class_of(code_points[i]);
        if (class != CLASS_NONE) {
            bool continues = class == previous || (previous == CLASS_UPPER && class == CLASS_LOWER);
            letters->is_boundary[letters->count] = !continues || class == CLASS_CASELESS;
            letters->at[letters->count++] = plain_letter(code_points[i]);
        }
        previous = class;
    }
    letters->is_boundary[letters->count] = true;
    return true;
}

/* Returns false for a line that holds no word. */
static bool block_word(struct name_policy *policy, struct arena *arena, const char *line,
                       size_t length)
{
    struct letters letters;
    if (!read_letters(line, length, &letters) || letters.count == 0)
        return false;

    size_t size = letters.count * sizeof letters.at[0];
    struct blocked_word *word = arena_alloc(arena, sizeof *word + size);
    word->open_start = line[0] == '*';
    word->open_end = line[length - 1] == '*';
    word->length = letters.count;
    memcpy(word->letters, letters.at, size);
    word->next = policy->blocked;
    policy->blocked = word;
    return true;
}

enum error name_policy_block(struct name_policy *policy, struct arena *arena, const char *list)
{
    for (int number = 1; *list; number++) {
        const char *line = list + strspn(list, " \t");
        size_t length = strcspn(line, "\n");
        list = line + length + (line[length] == '\n');
        while (length > 0 && strchr(" \t\r", line[length - 1]))
            length--;
        if (length == 0 || line[0] == '#')
            continue;
        if (strcspn(line, ",;") < length || !block_word(policy, arena, line, length))
            return FAIL(ERR_USAGE, "Line %d of the blocked words is not one word in UTF-8.",
                        number);
    }
    return OK;
}

void name_policy_reserve(struct name_policy *policy, struct arena *arena, const char *text)
{
    struct name name;
    if (name_parse(text, &name) != OK)
        return; /* nobody can pick it as it is */
    struct reserved_name *reserved = arena_alloc(arena, sizeof *reserved);
    reserved->key = arena_printf(arena, "%s", name.key);
    reserved->next = policy->reserved;
    policy->reserved = reserved;
}

static bool has_word(const struct letters *letters, const struct blocked_word *word)
{
    for (size_t start = 0; start + word->length <= letters->count; start++) {
        if ((word->open_start || letters->is_boundary[start]) &&
            (word->open_end || letters->is_boundary[start + word->length]) &&
            memcmp(&letters->at[start], word->letters, word->length * sizeof(int32_t)) == 0)
            return true;
    }
    return false;
}

enum error name_policy_check_words(const struct name_policy *policy, const char *text)
{
    struct letters letters;
    if (policy->blocked && !read_letters(text, strlen(text), &letters))
        return FAIL(ERR_BAD_NAME, "That name is too long once it is spelled out.");
    for (const struct blocked_word *word = policy->blocked; word; word = word->next) {
        if (has_word(&letters, word))
            return FAIL_BECAUSE(ERR_BAD_NAME, "blocked", "That name has a word that is blocked.");
    }
    return OK;
}

enum error name_policy_parse(const struct name_policy *policy, const char *text, struct name *name)
{
    if (policy->made_up_only)
        return FAIL_BECAUSE(ERR_BAD_NAME, "made_up_only",
                            "This site makes up every name, so leave the name out.");
    TRY(name_parse(text, name));
    for (const struct reserved_name *other = policy->reserved; other; other = other->next)
        name->is_reserved |= text_equal(other->key, name->key);
    return name_policy_check_words(policy, name->text);
}

#include "api/site/languages.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "search/search.h"

#define FOLDER "locales/"
#define EXTENSION ".json"

static const char english_file[] = FOLDER "en" EXTENSION;

enum {
    FULL_WEIGHT = 1000
};

static bool is_catalogue(const struct embedded_file *file)
{
    const char *extension = strrchr(file->name, '.');
    return text_starts_with(file->name, FOLDER) && extension && text_equal(extension, EXTENSION);
}

static const char *setting(const struct catalogue *catalogue, const char *key, const char *usual)
{
    const char *value = catalogue_find(catalogue, key);
    return value ? value : usual;
}

static enum error add_language(struct languages *languages, struct arena *arena,
                               const struct embedded_file *file, const char *site_name)
{
    struct language *language = &languages->at[languages->count];
    struct catalogue *catalogue = &language->catalogue;
    TRY(catalogue_read(catalogue, arena, file->name, (const char *)file->bytes));
    if (site_name)
        catalogue_name_site(catalogue, arena, site_name);

    /* These describe the language, so English's would be wrong for it. */
    const char *tag = file->name + strlen(FOLDER);
    language->tag = arena_printf(arena, "%.*s", (int)(strlen(tag) - strlen(EXTENSION)), tag);
    language->name = setting(catalogue, "language.name", language->tag);
    language->other_tags = setting(catalogue, "language.tags", "");
    language->direction =
        text_equal(setting(catalogue, "language.direction", ""), "rtl") ? "rtl" : "ltr";

    if (languages->count++ > 0)
        catalogue_complete(catalogue, arena, &languages->at[0].catalogue);
    language->name_words = (struct name_words){
        .pattern = setting(catalogue, "guest_name.pattern", ""),
        .adjectives = setting(catalogue, "guest_name.adjectives", ""),
        .animals = setting(catalogue, "guest_name.animals", ""),
    };
    return OK;
}

enum error languages_read(struct languages *languages, struct arena *arena,
                          const struct embedded_folder *files, const char *site_name)
{
    const struct embedded_file *english = embedded_find(files, english_file);
    if (!english)
        return FAIL(ERR_INTERNAL, "The site has no %s.", english_file);

    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += is_catalogue(&files->files[i]);
    *languages = (struct languages){.at = arena_alloc(arena, count * sizeof *languages->at)};

    TRY(add_language(languages, arena, english, site_name));
    for (size_t i = 0; i < files->count; i++) {
        if (is_catalogue(&files->files[i]) && &files->files[i] != english)
            TRY(add_language(languages, arena, &files->files[i], site_name));
    }
    return OK;
}

void languages_reserve_names(const struct languages *languages, struct arena *arena,
                             struct name_policy *policy)
{
    for (size_t i = 0; i < languages->count; i++) {
        const struct catalogue *catalogue = &languages->at[i].catalogue;
        name_policy_reserve(policy, arena,
                            catalogue_say(catalogue, arena, "terms.deleted_player", NULL));
        for (int level = MIN_LEVEL; level <= MAX_LEVEL; level++) {
            const char *bot = catalogue_say(catalogue, arena, "terms.bot",
                                            ARGUMENTS({"level", arena_printf(arena, "%d", level)}));
            name_policy_reserve(policy, arena, bot);
        }
    }
}

const struct language *languages_find(const struct languages *languages, const char *tag)
{
    for (size_t i = 0; tag && i < languages->count; i++) {
        if (text_equal(languages->at[i].tag, tag))
            return &languages->at[i];
    }
    return NULL;
}

static bool lists_tag(const char *list, const char *tag, size_t length)
{
    while (*list) {
        size_t listed_length = strcspn(list, ", ");
        if (listed_length == length && strncasecmp(list, tag, length) == 0)
            return true;
        list += listed_length + strspn(list + listed_length, ", ");
    }
    return false;
}

/* Tries "de-Latn-AT", then "de-Latn", then "de", and then any language that starts with "de-". */
static const struct language *closest_to(const struct languages *languages, const char *tag,
                                         size_t length)
{
    for (const char *end = tag + length; end; end = memrchr(tag, '-', length)) {
        length = (size_t)(end - tag);
        for (size_t i = 0; i < languages->count; i++) {
            const struct language *language = &languages->at[i];
            if (lists_tag(language->tag, tag, length) ||
                lists_tag(language->other_tags, tag, length))
                return language;
        }
    }
    for (size_t i = 0; i < languages->count; i++) {
        const char *own_tag = languages->at[i].tag;
        if (strncasecmp(own_tag, tag, length) == 0 && own_tag[length] == '-')
            return &languages->at[i];
    }
    return NULL;
}

/* Reads what follows a tag, such as ";q=0.8", in thousandths. One that is malformed weighs 0. */
static int weight_of(const char *text)
{
    text += strspn(text, " \t;");
    if (*text == ',' || *text == '\0')
        return FULL_WEIGHT;
    if (strncasecmp(text, "q=1", strlen("q=1")) == 0)
        return FULL_WEIGHT;
    if (strncasecmp(text, "q=0.", strlen("q=0.")) != 0)
        return 0;

    int weight = 0;
    text += strlen("q=0.");
    for (int place = FULL_WEIGHT / 10; place > 0 && isdigit((unsigned char)*text); place /= 10)
        weight += place * (*text++ - '0');
    return weight;
}

const struct language *languages_negotiate(const struct languages *languages, const char *header)
{
    const struct language *best = NULL;
    int best_weight = 0;
    for (const char *tag = header; tag && *tag; tag += strcspn(tag, ",")) {
        tag += strspn(tag, " \t,");
        size_t length = strcspn(tag, " \t;,");
        int weight = weight_of(tag + length);
        const struct language *language =
            length > 0 && weight > best_weight ? closest_to(languages, tag, length) : NULL;
        if (language) {
            best = language;
            best_weight = weight;
        }
    }
    return best;
}

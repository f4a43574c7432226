#include "rules/mode.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "rules/rules.h"

/* In the order to offer them. */
static const struct rules *const families[] = {
    &rules_ultimate,  &rules_grid,  &rules_gravity, &rules_misere, &rules_qubic,
    &rules_vanishing, &rules_exact, &rules_renju,   &rules_caro,   &rules_ultimate_most,
};

static const struct {
    const char *alias;
    const char *name;
} aliases[] = {{"meta", "ultimate"}, {"misère", "misere"}, {"connect4", "gravity"}};

const struct rules *mode_rules(struct mode mode)
{
    return families[mode.family];
}

static struct mode mode_of_preset(size_t family, const struct preset *preset)
{
    return (struct mode){(uint8_t)family, preset->width, preset->height, preset->layers,
                         preset->connect};
}

/* NULL if the mode has no short name. */
static const struct preset *preset_of_mode(struct mode mode)
{
    const struct preset *presets = mode_rules(mode)->presets;
    for (int i = 0; i < MAX_PRESETS && presets[i].name; i++)
        if (mode_equal(mode, mode_of_preset(mode.family, &presets[i])))
            return &presets[i];
    return NULL;
}

bool mode_featured(int index, struct mode *mode)
{
    for (size_t family = 0; family < COUNT_OF(families); family++) {
        const struct preset *presets = families[family]->presets;
        for (int i = 0; i < MAX_PRESETS && presets[i].name; i++) {
            if (index-- == 0) {
                *mode = mode_of_preset(family, &presets[i]);
                return true;
            }
        }
    }
    return false;
}

static bool find_preset(const char *name, struct mode *mode)
{
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcasecmp(name, aliases[i].alias) == 0)
            name = aliases[i].name;
    struct mode featured;
    for (int i = 0; mode_featured(i, &featured); i++) {
        if (strcasecmp(name, preset_of_mode(featured)->name) == 0) {
            *mode = featured;
            return true;
        }
    }
    return false;
}

/* Reads `lead` and one to three digits after it, and moves past them. */
static bool take_number(const char **text, char lead, int *number)
{
    if (tolower((unsigned char)**text) != lead)
        return false;
    size_t digits = strspn(++*text, "0123456789");
    if (digits < 1 || digits > 3)
        return false;
    for (*number = 0; digits > 0; digits--)
        *number = *number * 10 + *(*text)++ - '0';
    return true;
}

/* Reads the "-WxH-K" that follows a family's name. */
static enum error parse_size(size_t family, const char *text, struct mode *mode)
{
    int width;
    int height;
    int connect;
    if (!take_number(&text, '-', &width) || !take_number(&text, 'x', &height) ||
        !take_number(&text, '-', &connect) || *text)
        return FAIL(ERR_BAD_MODE,
                    "Give the width, the height and the length of a line, as in "
                    "%s-7x6-4.",
                    families[family]->sized_name);
    if (MIN(width, height) < MIN_SIDE || MAX(width, height) > MAX_SIDE)
        return FAIL_WITH(ERR_BAD_MODE,
                         PARAMS(param_cause("side"), param_number("min", MIN_SIDE),
                                param_number("max", MAX_SIDE)),
                         "Each side of a board must be from %d to %d, and %dx%d is not.", MIN_SIDE,
                         MAX_SIDE, width, height);
    int longest = MIN(MAX_CONNECT, MAX(width, height));
    if (connect < MIN_CONNECT || connect > longest)
        return FAIL_WITH(ERR_BAD_MODE,
                         PARAMS(param_cause("line"), param_number("min", MIN_CONNECT),
                                param_number("max", longest)),
                         "On a %dx%d board a line must be from %d to %d long, not %d.", width,
                         height, MIN_CONNECT, longest, connect);
    *mode = (struct mode){(uint8_t)family, (uint8_t)width, (uint8_t)height, 1, (uint8_t)connect};
    return OK;
}

static enum error fail_unknown(const char *text)
{
    struct buffer names = {0};
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++)
        buffer_printf(&names, "%s, ", preset_of_mode(mode)->name);
    error_explain("\"%.40s\" is not a mode: use %sor a size such as grid-9x9-4.", text,
                  buffer_text(&names));
    buffer_finish(&names);
    return ERR_BAD_MODE;
}

enum error mode_parse(const char *text, struct mode *mode)
{
    if (find_preset(text, mode))
        return OK;
    size_t length = strcspn(text, "-");
    for (size_t family = 0; family < COUNT_OF(families); family++) {
        const struct rules *rules = families[family];
        if (rules->sized_name && strlen(rules->sized_name) == length &&
            strncasecmp(text, rules->sized_name, length) == 0)
            return parse_size(family, text + length, mode);
    }
    return fail_unknown(text);
}

void mode_name(struct mode mode, char name[static MODE_NAME_SIZE])
{
    const struct preset *preset = preset_of_mode(mode);
    if (preset)
        text_copy(name, MODE_NAME_SIZE, preset->name);
    else
        snprintf(name, MODE_NAME_SIZE, "%s-%dx%d-%d", mode_rules(mode)->sized_name, mode.width,
                 mode.height, mode.connect);
}

void mode_title(struct mode mode, char title[static MODE_TITLE_SIZE])
{
    const struct preset *preset = preset_of_mode(mode);
    if (preset)
        text_copy(title, MODE_TITLE_SIZE, preset->title);
    else
        snprintf(title, MODE_TITLE_SIZE, "%s%d in a row on %d×%d", mode_rules(mode)->sized_title,
                 mode.connect, mode.width, mode.height);
}

const char *mode_family(struct mode mode)
{
    return mode_rules(mode)->family;
}

enum rule mode_rule(struct mode mode)
{
    return mode_rules(mode)->rule;
}

const char *rule_name(enum rule rule)
{
    static const char *const names[] = {
        [RULE_EXACT] = "exact",
        [RULE_RENJU] = "renju",
        [RULE_CARO] = "caro",
        [RULE_MOST_BOARDS] = "most_boards",
    };
    return names[rule];
}

enum error mode_with_rule(struct mode mode, enum rule rule, struct mode *changed)
{
    for (size_t family = 0; family < COUNT_OF(families); family++) {
        struct mode other = mode;
        other.family = (uint8_t)family;
        if (mode_rule(other) == rule && text_equal(mode_family(other), mode_family(mode)) &&
            (mode_is_sized(other) || preset_of_mode(other))) {
            *changed = other;
            return OK;
        }
    }
    char name[MODE_NAME_SIZE];
    mode_name(mode, name);
    return FAIL(ERR_BAD_MODE, "The %s rule cannot be played on the board of %s.",
                rule_name(rule) ?: "plain", name);
}

bool mode_is_five_in_a_row(struct mode mode)
{
    return text_equal(mode_family(mode), rules_grid.family) && mode.connect == 5;
}

const char *mode_rules_text(struct mode mode)
{
    return mode_rules(mode)->text;
}

bool mode_is_sized(struct mode mode)
{
    return mode_rules(mode)->sized_name != NULL;
}

bool mode_equal(struct mode a, struct mode b)
{
    return a.family == b.family && a.width == b.width && a.height == b.height &&
           a.layers == b.layers && a.connect == b.connect;
}

void mode_cell_name(struct mode mode, cell_t cell, char name[static CELL_NAME_SIZE])
{
    if (mode.layers > 1) {
        *name++ = (char)('1' + cell / mode.width / mode.height);
        *name++ = ':';
    }
    int row = cell / mode.width % mode.height + 1;
    *name++ = (char)('a' + cell % mode.width);
    if (row >= 10)
        *name++ = (char)('0' + row / 10);
    *name++ = (char)('0' + row % 10);
    *name = '\0';
}

enum error mark_parse(const char *what, const char *text, enum mark *mark)
{
    if (strcasecmp(text, "x") != 0 && strcasecmp(text, "o") != 0)
        return FAIL(ERR_BAD_REQUEST, "%s must be x or o, not \"%.20s\".", what, text);
    *mark = strcasecmp(text, "x") == 0 ? MARK_X : MARK_O;
    return OK;
}

#include "game/record/record_tags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "game/record/record_parts.h"

static const struct {
    const char *name;
    enum tag tag;
} known_tags[] = {
    {"mode", TAG_MODE},       {"rule", TAG_RULE},     {"rules", TAG_RULE},
    {"variant", TAG_RULE},    {"size", TAG_SIZE},     {"boardsize", TAG_SIZE},
    {"first", TAG_FIRST},     {"result", TAG_RESULT}, {"reason", TAG_REASON},
    {"opening", TAG_OPENING}, {"date", TAG_DATE},     {"x", TAG_X},
    {"playerx", TAG_X},       {"o", TAG_O},           {"playero", TAG_O},
    {"player1", TAG_STARTER}, {"black", TAG_STARTER}, {"player2", TAG_REPLIER},
    {"white", TAG_REPLIER},
};

/* Tags that would change the starting position, so that ignoring them would misread the game. */
static const char *const position_tags[] = {"fen", "position", "startposition", "handicap"};

static enum error check_unknown(const struct piece *piece, struct buffer *ignored, int *count)
{
    for (size_t i = 0; i < COUNT_OF(position_tags); i++)
        if (text_equal(piece->tag, position_tags[i]) && piece->text[0] &&
            !text_equal(piece->text, "0"))
            return FAIL_BECAUSE(ERR_BAD_RECORD, "set_up",
                                "The tag %s sets up a position, and only games from the empty "
                                "board can be read. Give the moves that lead to it.",
                                piece->tag);
    buffer_printf(ignored, "%s%s", (*count)++ ? ", " : "", piece->tag);
    return OK;
}

static enum error keep_tag(struct header *header, enum tag tag, const struct piece *piece)
{
    struct piece *kept = &header->tags[tag];
    if (tag <= TAG_REASON && kept->line != 0 && !text_equal(kept->text, piece->text))
        return FAIL(ERR_BAD_RECORD, "This gives the %s as \"%s\", but line %d gave \"%s\".",
                    piece->tag, piece->text, kept->line, kept->text);
    *kept = *piece;
    header->is_ugn |= text_equal(piece->tag, "playerx") || text_equal(piece->tag, "playero");
    return OK;
}

static enum error scan_tags(struct header *header, struct buffer *ignored, int *ignored_count)
{
    for (;;) {
        struct scanner next = header->body;
        struct piece piece;
        TRY(record_scan_next(&next, &piece));
        if (piece.kind != PIECE_TAG)
            return OK;
        header->body = next;

        size_t i = 0;
        while (i < COUNT_OF(known_tags) && !text_equal(known_tags[i].name, piece.tag))
            i++;
        TRY(record_blame_line(piece.line, i < COUNT_OF(known_tags)
                                              ? keep_tag(header, known_tags[i].tag, &piece)
                                              : check_unknown(&piece, ignored, ignored_count)));
    }
}

/* A board of 3x3 is for three in a row, and one of unknown rules for five. */
static enum error apply_size(const struct piece *tag, struct header *header)
{
    char *rest;
    long width = strtol(tag->text, &rest, 10);
    long height = *rest && strchr("x:*", *rest) ? strtol(rest + 1, &rest, 10) : width;
    if (*rest || rest == tag->text)
        return FAIL(ERR_BAD_RECORD, "The size must be as in 15 or 7x6, not \"%s\".", tag->text);

    struct mode old =
        header->has_mode ? header->mode : record_mode(width == 3 ? "classic" : "gomoku");
    header->has_mode = true;
    header->mode = old;
    if (width == old.width && height == old.height)
        return OK;
    char name[4 * MODE_NAME_SIZE];
    snprintf(name, sizeof name, "%s-%ldx%ld-%d", mode_family(old), width, height, old.connect);
    if (!mode_is_sized(old))
        return FAIL_BECAUSE(ERR_BAD_RECORD, "other_mode", "This mode has no board of size %s.",
                            tag->text);
    TRY(mode_parse(name, &header->mode));
    return mode_with_rule(header->mode, mode_rule(old), &header->mode);
}

static enum error apply_rule(const struct piece *tag, struct header *header)
{
    enum rule rule;
    struct mode named;
    if (record_find_rule(tag->text, &rule)) {
        struct mode old = header->has_mode ? header->mode : record_mode("gomoku");
        header->has_mode = true;
        header->mode = old;
        /* For any other game, "standard" means its usual rules. */
        if (!mode_is_five_in_a_row(old) && text_equal(tag->text, "standard"))
            return OK;
        if (mode_rule(old) == RULE_PLAIN || mode_rule(old) == rule)
            return mode_with_rule(old, rule, &header->mode);
    } else if (mode_parse(tag->text, &named) != OK) {
        return FAIL_BECAUSE(ERR_BAD_RECORD, "other_game",
                            "The rule \"%s\" is not known: use freestyle, standard, renju or caro.",
                            tag->text);
    } else if (!header->has_mode || mode_equal(named, header->mode)) {
        header->has_mode = true;
        header->mode = named;
        return OK;
    }
    return FAIL_BECAUSE(ERR_BAD_RECORD, "other_mode", "The rule %s does not go with the mode.",
                        tag->text);
}

/* The Rule and Size tags refine the Mode tag, or else the mode that the caller asked for. */
static enum error choose_mode(struct header *header, const struct mode *asked)
{
    const struct piece *mode = &header->tags[TAG_MODE];
    const struct piece *rule = &header->tags[TAG_RULE];
    const struct piece *size = &header->tags[TAG_SIZE];
    bool is_refined_ugn = header->is_ugn && (rule->line != 0 || size->line != 0);
    header->has_mode = mode->line != 0 || asked || is_refined_ugn;
    if (mode->line != 0)
        TRY(record_blame_line(mode->line, mode_parse(mode->text, &header->mode)));
    else if (asked)
        header->mode = *asked;
    else if (is_refined_ugn)
        header->mode = record_mode("ultimate");

    if (rule->text[0] && !text_equal(rule->text, "swap2"))
        TRY(record_blame_line(rule->line, apply_rule(rule, header)));
    if (size->text[0])
        TRY(record_blame_line(size->line, apply_size(size, header)));
    if (!asked || mode_equal(*asked, header->mode))
        return OK;

    char name[MODE_NAME_SIZE];
    mode_name(header->mode, name);
    return record_blame_line(mode->line ? mode->line : MAX(rule->line, size->line),
                             FAIL_BECAUSE(ERR_BAD_RECORD, "other_mode",
                                          "The record is of %s, but another mode was asked for.",
                                          name));
}

static enum error choose_first(const struct piece *tag, enum mark asked, enum mark *first)
{
    *first = asked == MARK_NONE ? MARK_X : asked;
    if (tag->line == 0)
        return OK;
    if (mark_parse("First", tag->text, first) != OK)
        return FAIL(ERR_BAD_RECORD, "First must be x or o, not \"%s\".", tag->text);
    if (asked != MARK_NONE && asked != *first)
        return FAIL(ERR_BAD_RECORD, "The record has %s moving first, but %s was asked for.",
                    tag->text, mark_name(asked));
    return OK;
}

static void copy_name(char name[static RECORD_TAG_SIZE], const struct piece *tag)
{
    if (tag->line == 0)
        return;
    struct buffer plain = {0};
    for (size_t i = 0; i < tag->length; i++) {
        i += tag->start[i] == '\\' && i + 1 < tag->length && strchr("\\\"", tag->start[i + 1]);
        buffer_add_char(&plain, tag->start[i]);
    }
    record_copy_tag(name, buffer_text(&plain), plain.length);
    buffer_finish(&plain);
}

static void copy_tags(const struct header *header, struct record *record)
{
    const struct piece *tags = header->tags;
    enum mark first = record->position.first;
    copy_name(record->tags.players[first], &tags[TAG_STARTER]);
    copy_name(record->tags.players[mark_other(first)], &tags[TAG_REPLIER]);
    copy_name(record->tags.players[MARK_X], &tags[TAG_X]);
    copy_name(record->tags.players[MARK_O], &tags[TAG_O]);
    if (tags[TAG_DATE].line != 0)
        record_copy_date(record->tags.date, tags[TAG_DATE].start, tags[TAG_DATE].length);
    record->tags.is_swap2 =
        strstr(tags[TAG_OPENING].text, "swap2") || strstr(tags[TAG_RULE].text, "swap2");
}

enum error record_tags_read(const char *text, struct record_hints hints, struct header *header,
                            struct record *record)
{
    *header = (struct header){0};
    bool has_title;
    TRY(record_scan_start(&header->body, text, &has_title));
    if (has_title)
        record_note(record, "stray_text", NULL, "Text outside the game was left out.");

    struct buffer ignored = {0};
    int count = 0;
    enum error error = scan_tags(header, &ignored, &count);
    if (count > 0)
        record_note(record, "tags_ignored", PARAMS(param_number("count", count)),
                    "These tags were left out: %.150s.", ignored.data);
    buffer_finish(&ignored);
    TRY(error);

    TRY(choose_mode(header, hints.mode));
    const struct piece *first = &header->tags[TAG_FIRST];
    TRY(record_blame_line(first->line, choose_first(first, hints.first, &record->position.first)));
    copy_tags(header, record);
    return OK;
}

struct result {
    const char *text;
    bool is_over;
    bool is_score; /* as in chess, where the side that starts is written first */
    enum mark winner;
};

static const struct result *find_result(const char *text)
{
    static const struct result results[] = {
        {"x", true, false, MARK_X},       {"x wins", true, false, MARK_X},
        {"o", true, false, MARK_O},       {"o wins", true, false, MARK_O},
        {"draw", true, false, MARK_NONE}, {"=", true, false, MARK_NONE},
        {"1-0", true, true, MARK_X},      {"1/2-1/2", true, true, MARK_NONE},
        {"0-1", true, true, MARK_O},      {"½-½", true, true, MARK_NONE},
        {"*", false, true, MARK_NONE},    {"?", false, false, MARK_NONE},
        {"", false, false, MARK_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (text_equal(results[i].text, text))
            return &results[i];
    }
    return NULL;
}

bool record_tags_is_score(const char *word)
{
    const struct result *result = find_result(word);
    return result && result->is_score;
}

static enum ending find_ending(const char *text)
{
    for (enum ending ending = ENDING_LINE; ending <= ENDING_AGREEMENT; ending++) {
        if (text_equal(ending_name(ending), text))
            return ending;
    }
    return ENDING_NONE;
}

/* A result with no reason, on a board that is not over, leaves the position open. */
static enum error end_off_the_board(struct outcome result, struct position *position)
{
    if (result.ending == ENDING_NONE)
        return OK;
    if (result.ending < ENDING_RESIGN)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "result",
                            "The game ended by \"%s\", but the moves stop before that. "
                            "Are some missing?",
                            ending_name(result.ending));
    if ((result.ending == ENDING_AGREEMENT) != (result.winner == MARK_NONE))
        return FAIL_BECAUSE(ERR_BAD_RECORD, "result", "This result cannot come by \"%s\".",
                            ending_name(result.ending));
    position->outcome = result;
    return OK;
}

static enum error apply_result(const char *text, enum ending reason, struct record *record)
{
    const struct result *result = find_result(text);
    if (!result)
        return FAIL(ERR_BAD_RECORD, "The result must be x, o, draw or *, not \"%s\".", text);
    if (!result->is_over)
        return OK;
    if (result->is_score && result->winner != MARK_NONE && record->position.first == MARK_O)
        return FAIL(ERR_BAD_RECORD, "With O moving first, %s could mean either side. Use x or o.",
                    text);
    if (record->tags.has_result && record->tags.result.winner != result->winner)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "result", "%s is not the result in the tags.", text);
    record->tags.has_result = true;
    record->tags.result = (struct outcome){reason, result->winner};

    struct outcome outcome = record->position.outcome;
    if (outcome.ending == ENDING_NONE)
        return end_off_the_board(record->tags.result, &record->position);
    if (outcome.winner != result->winner)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "result",
                            "The result is given as %s, but the game ends in %s%s.", text,
                            outcome.winner == MARK_NONE ? "a draw" : "a win for ",
                            outcome.winner == MARK_NONE ? "" : mark_name(outcome.winner));
    return OK;
}

enum error record_tags_apply_result(const struct header *header, const struct piece *score,
                                    struct record *record)
{
    const struct piece *tag = &header->tags[TAG_RESULT];
    enum ending reason = find_ending(header->tags[TAG_REASON].text);
    TRY(record_blame_line(tag->line, apply_result(tag->text, reason, record)));
    return record_blame_line(score->line, apply_result(score->text, reason, record));
}

#include "game/record/sgf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"
#include "game/record/record_parts.h"
#include "game/record/sgf_scan.h"
#include "game/record/stones.h"

enum colour {
    BLACK,
    WHITE,
    NO_COLOUR = -1
};

enum {
    PASS_COORDINATE = 't' - 'a', /* B[tt] is a pass on a board that has no such point */
    MAX_SIZE = 52,
};

struct reader {
    struct record *record;
    struct stones stones;
    struct stones set_up[2]; /* by colour: stones that were placed, and not played */
    enum colour first;       /* of the first stone */
    enum colour winner;
    char players[2][RECORD_TAG_SIZE]; /* by colour */
    int pass_line;                    /* of a pass since the latest move, or 0 */
};

/* A record in another notation may hold SGF in a name or a comment. */
bool sgf_is_meant(const char *text)
{
    const char *game = sgf_scan_find_game(text);
    if (!game)
        return false;
    for (const char *at = text; at < game; at++)
        if (*at == '{' || (*at == '[' && (at == text || at[-1] == '\n')) ||
            strncasecmp(at, "piskvorky ", strlen("piskvorky ")) == 0)
            return false;
    return true;
}

static enum error read_point(const struct sgf_property *property, struct stone *stone)
{
    const char *value = property->value;
    if (!isalpha((unsigned char)value[0]) || !isalpha((unsigned char)value[1]) || value[2])
        return FAIL(ERR_BAD_CELL, "%s[%.20s] is not a point: that is two letters, as in B[hh].",
                    property->name, value);
    *stone = (struct stone){tolower(value[0]) - 'a', tolower(value[1]) - 'a', property->line};
    return OK;
}

/* A position has only moves, so stones that were set up become moves, in turns. */
static enum error play_set_up(struct reader *reader, enum colour next)
{
    const struct stones *set_up = reader->set_up;
    int surplus = set_up[BLACK].count - set_up[WHITE].count;
    int count = set_up[BLACK].count + set_up[WHITE].count;
    if (abs(surplus) > 1)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "set_up",
                            "The game starts with %d black and %d white stones set up, which no "
                            "order of moves leads to.",
                            set_up[BLACK].count, set_up[WHITE].count);
    reader->first = surplus == 0 ? next : surplus < 0;
    for (int i = 0; i < count; i++)
        TRY(stones_add(&reader->stones, set_up[(reader->first + i) % 2].at[i / 2]));
    if (count > 0)
        record_note(reader->record, "set_up", PARAMS(param_number("count", count)),
                    "The first %d stones were set up, so their order is made up.", count);
    return OK;
}

static enum error read_move(struct reader *reader, const struct sgf_property *property)
{
    enum colour colour = property->name[0] == 'W';
    const char *value = property->value;
    if (!*value || strcasecmp(value, "pass") == 0 ||
        (text_equal(value, "tt") && reader->stones.width <= PASS_COORDINATE)) {
        reader->pass_line = property->line;
        return OK;
    }
    if (reader->first == NO_COLOUR)
        TRY(play_set_up(reader, colour));
    if (colour != (reader->first + reader->stones.count) % 2)
        return FAIL_BECAUSE(
            ERR_BAD_RECORD, "out_of_turn", "%s moves twice in a row%s, which no mode here allows.",
            colour == BLACK ? "Black" : "White", reader->pass_line ? ", after a pass" : "");
    struct stone stone;
    TRY(read_point(property, &stone));
    return stones_add(&reader->stones, stone);
}

static enum error read_set_up(struct reader *reader, const struct sgf_property *property)
{
    if (!property->value[0])
        return OK;
    if (reader->first != NO_COLOUR || property->name[1] == 'E')
        return FAIL_BECAUSE(ERR_BAD_RECORD, "set_up",
                            "%s edits the board during the game, which no move can do.",
                            property->name);
    struct stone stone;
    TRY(read_point(property, &stone));
    return stones_add(&reader->set_up[property->name[1] == 'W'], stone);
}

/* Gomoku is game 4, but Go's editors write 1, and some renju programs 5. */
static enum error read_game(struct reader *reader, const struct sgf_property *property)
{
    (void)reader;
    const char *value = property->value;
    if (*value && (value[1] || !strchr("145", *value)))
        return FAIL_BECAUSE(ERR_BAD_RECORD, "other_game", "GM[%.20s] is not five in a row.", value);
    return OK;
}

static enum error read_size(struct reader *reader, const struct sgf_property *property)
{
    char *rest;
    long width = strtol(property->value, &rest, 10);
    long height = *rest == ':' || *rest == 'x' ? strtol(rest + 1, &rest, 10) : width;
    if (*rest || MIN(width, height) < 1 || MAX(width, height) > MAX_SIZE)
        return FAIL(ERR_BAD_RECORD, "SZ[%.20s] is not a size, such as SZ[15].", property->value);
    reader->stones.width = (int)width;
    reader->stones.height = (int)height;
    reader->stones.size_line = property->line;
    return OK;
}

/* RU[Gomoku] is written for either rule of gomoku, and Go's editors write RU[Japanese]. */
static enum error read_rule(struct reader *reader, const struct sgf_property *property)
{
    struct stones *stones = &reader->stones;
    const char *value = property->value;
    if (strcasestr(value, "connect6") || strcasestr(value, "pente"))
        return FAIL_BECAUSE(ERR_BAD_RECORD, "other_game", "RU[%.20s] is another game.", value);
    reader->record->tags.is_swap2 = strcasestr(value, "swap2") != NULL;
    if (record_find_rule(value, &stones->rule)) {
        stones->has_rule = true;
        stones->rule_is_stated = stones->rule != RULE_PLAIN || !strcasestr(value, "gomoku");
    }
    return OK;
}

/* Online renju servers name the rule in the game's title. */
static enum error read_title(struct reader *reader, const struct sgf_property *property)
{
    if (!reader->stones.has_rule && strcasestr(property->value, "RIF rule")) {
        reader->stones.has_rule = true;
        reader->stones.rule = RULE_RENJU;
    }
    return OK;
}

static enum error read_player(struct reader *reader, const struct sgf_property *property)
{
    const char *name = property->value;
    record_copy_tag(reader->players[property->name[1] == 'W'], name, strlen(name));
    return OK;
}

static enum error read_date(struct reader *reader, const struct sgf_property *property)
{
    record_copy_date(reader->record->tags.date, property->value, strlen(property->value));
    return OK;
}

static enum error read_result(struct reader *reader, const struct sgf_property *property)
{
    struct stones *stones = &reader->stones;
    const char *value = property->value;
    int side = toupper((unsigned char)value[0]);
    if (text_equal(value, "0") || strcasecmp(value, "draw") == 0) {
        stones->has_result = true;
        reader->winner = NO_COLOUR;
    } else if ((side == 'B' || side == 'W') && (value[1] == '+' || value[1] == '\0')) {
        int how = value[1] ? toupper((unsigned char)value[2]) : '\0';
        stones->has_result = true;
        reader->winner = side == 'W';
        stones->ending = how == 'R' ? ENDING_RESIGN : ENDING_NONE;
        if (how == 'T')
            stones->ending = ENDING_TIMEOUT;
    }
    return OK;
}

/* Any other property is a comment, a label or the like. */
static enum error take_property(struct reader *reader, const struct sgf_property *property)
{
    static const struct {
        const char *name;
        enum error (*read)(struct reader *reader, const struct sgf_property *property);
    } known[] = {
        {"B", read_move},    {"W", read_move},    {"AB", read_set_up}, {"AW", read_set_up},
        {"AE", read_set_up}, {"GM", read_game},   {"SZ", read_size},   {"RU", read_rule},
        {"GN", read_title},  {"PB", read_player}, {"PW", read_player}, {"DT", read_date},
        {"RE", read_result},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_equal(known[i].name, property->name))
            return known[i].read(reader, property);
    return OK;
}

static void note_rest(struct reader *reader, struct sgf_scanner *scanner)
{
    struct record *record = reader->record;
    struct sgf_rest rest = sgf_scan_rest(scanner);
    if (reader->pass_line)
        record_note(record, "passes", NULL, "Passes were left out.");
    if (rest.has_branches)
        record_note(record, "branches", NULL, "Only the first branch was read.");
    if (rest.has_games)
        record_note(record, "more_games", NULL, "Only the file's first game was read.");
    if (rest.is_cut_short)
        record_note(record, "cut_short", NULL, "The file stops early, so moves may be missing.");
    if (scanner->met_stray_text)
        record_note(record, "stray_text", NULL, "Text outside the game was left out.");
}

static enum error read_text(struct reader *reader, const char *text, struct record_hints hints)
{
    if (!sgf_scan_find_game(text))
        return record_blame_line(1, FAIL(ERR_BAD_RECORD, "An SGF file starts as in (;GM[4]."));
    struct sgf_scanner scanner;
    sgf_scan_start(&scanner, text);
    struct sgf_property property;
    do {
        enum error error = sgf_scan_next(&scanner, &property);
        if (error == OK)
            error = take_property(reader, &property);
        TRY(record_blame_line(property.line, error));
    } while (property.name[0]);
    if (reader->first == NO_COLOUR)
        TRY(record_blame_line(1, play_set_up(reader, BLACK)));
    note_rest(reader, &scanner);

    struct stones *stones = &reader->stones;
    stones->first = reader->first == BLACK ? MARK_X : MARK_O;
    stones->winner = reader->winner == NO_COLOUR ? -1 : reader->winner != reader->first;
    for (int side = 0; side < 2; side++)
        memcpy(stones->players[side], reader->players[side ^ reader->first], RECORD_TAG_SIZE);
    return stones_read(stones, hints, reader->record);
}

enum error sgf_read(const void *bytes, size_t length, struct record_hints hints,
                    struct record *record)
{
    char charset[RECORD_TAG_SIZE] = "";
    const char *named = memmem(bytes, length, "CA[", strlen("CA["));
    const char *end = named ? memchr(named, ']', length - (size_t)(named - (char *)bytes)) : NULL;
    if (end)
        record_copy_tag(charset, named + strlen("CA["), (size_t)(end - named) - strlen("CA["));

    struct buffer text = {0};
    encoding_to_utf8(bytes, length, charset, &text);
    struct reader reader = {.record = record, .stones.notation = NOTATION_SGF, .first = NO_COLOUR};
    enum error error = read_text(&reader, buffer_text(&text), hints);
    buffer_finish(&text);
    return error;
}

static void add_property(struct buffer *text, const char *name, const char *value)
{
    buffer_printf(text, "%s[", name);
    record_add_escaped(text, value, "]\\");
    buffer_add_char(text, ']');
}

static void add_result(struct buffer *text, const struct game *game)
{
    struct outcome result = game->result;
    const char *how = result.ending == ENDING_RESIGN ? "Resign" : "";
    if (result.ending == ENDING_TIMEOUT)
        how = "Time";
    if (result.winner == MARK_NONE)
        buffer_add_text(text, "RE[0]");
    else
        buffer_printf(text, "RE[%c+%s]", result.winner == game->position.first ? 'B' : 'W', how);
}

/* Black is the side that moved first, as renju's rules need. */
void sgf_write(const struct game *game, struct buffer *text)
{
    const struct position *position = &game->position;
    struct mode mode = position->mode;
    buffer_printf(text, "(;FF[4]GM[4]CA[UTF-8]AP[Noughts:" NOUGHTS_VERSION "]SZ[%d", mode.width);
    if (mode.height != mode.width)
        buffer_printf(text, ":%d", mode.height);
    buffer_printf(text, "]RU[%s%s]\n", record_rule_name(mode_rule(mode)),
                  game->terms.opening == OPENING_SWAP2 ? " Swap2" : "");

    char date[TIMESTAMP_SIZE];
    record_date_of(game, date);
    add_property(text, "PB", game_side_name(game, position_mover(position, 0)));
    add_property(text, "PW", game_side_name(game, position_mover(position, 1)));
    if (date[0])
        add_property(text, "DT", date);
    if (game->status == STATUS_FINISHED)
        add_result(text, game);

    for (int ply = 0; ply < position->moves.count; ply++) {
        struct stone stone = stones_from_cell(mode, position->moves.at[ply]);
        buffer_printf(text, "%s;%c[%c%c]", ply % 10 == 0 ? "\n" : "", "BW"[ply % 2],
                      'a' + stone.column, 'a' + stone.row);
    }
    buffer_add_text(text, ")\n");
}

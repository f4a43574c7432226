#include "base/text.h"
#include "base/typed_text.h"
#include "game/record/record.h"
#include "game/record/record_scan.h"

/* The tags that bear on the position. Any other is passed over. */
enum tag {
    TAG_MODE,
    TAG_FIRST,
    TAG_RESULT,
    TAG_REASON,
    TAG_COUNT
};

static const char *const tag_names[TAG_COUNT] = {"mode", "first", "result", "reason"};

/* Numbers count either pairs of moves or single ones. The first few may fit both. */
struct numbering {
    int latest;
    bool fits_pairs;
    bool fits_singles;
};

struct reader {
    struct scanner scanner;
    struct piece piece;           /* the one in hand */
    struct piece tags[TAG_COUNT]; /* with a line of 0 where there is none */
    struct piece score;           /* the result again, after the moves */
    struct numbering numbering;
    struct position *position;
};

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

static enum error advance(struct reader *reader)
{
    return record_scan_next(&reader->scanner, &reader->piece);
}

static enum error keep_tag(struct reader *reader)
{
    const struct piece *piece = &reader->piece;
    for (enum tag tag = 0; tag < TAG_COUNT; tag++) {
        struct piece *kept = &reader->tags[tag];
        if (!text_equal(piece->tag, tag_names[tag]))
            continue;
        if (kept->line != 0 && !text_equal(kept->text, piece->text))
            return FAIL(ERR_BAD_RECORD, "This gives the %s as \"%s\", but line %d gave \"%s\".",
                        piece->tag, piece->text, kept->line, kept->text);
        *kept = *piece;
    }
    return OK;
}

static enum error choose_mode(const struct piece *tag, const struct mode *hint, struct mode *mode)
{
    if (tag->line == 0) {
        if (!hint)
            return FAIL(ERR_BAD_RECORD,
                        "Nothing says which game this is. Start with a tag such "
                        "as [Mode \"classic\"], or give the mode with the list.");
        *mode = *hint;
        return OK;
    }
    TRY(mode_parse(tag->text, mode));
    if (hint && !mode_equal(*hint, *mode))
        return FAIL(ERR_BAD_RECORD, "The record is of %s, but another mode was asked for.",
                    tag->text);
    return OK;
}

static enum error choose_first(const struct piece *tag, enum mark hint, enum mark *first)
{
    *first = hint == MARK_NONE ? MARK_X : hint;
    if (tag->line == 0)
        return OK;
    if (mark_parse("First", tag->text, first) != OK)
        return FAIL(ERR_BAD_RECORD, "First must be x or o, not \"%s\".", tag->text);
    if (hint != MARK_NONE && hint != *first)
        return FAIL(ERR_BAD_RECORD, "The record has %s moving first, but %s was asked for.",
                    tag->text, mark_name(hint));
    return OK;
}

static enum error read_tags(struct reader *reader, struct record_hints hints)
{
    TRY(advance(reader));
    if (reader->piece.kind == PIECE_END)
        return FAIL(ERR_BAD_RECORD, "Line 1: The record is empty.");
    while (reader->piece.kind == PIECE_TAG) {
        TRY(record_scan_blame(reader->piece.line, keep_tag(reader)));
        TRY(advance(reader));
    }

    const struct piece *mode_tag = &reader->tags[TAG_MODE];
    const struct piece *first_tag = &reader->tags[TAG_FIRST];
    struct mode mode = {0};
    enum mark first = MARK_X;
    TRY(record_scan_blame(MAX(1, mode_tag->line), choose_mode(mode_tag, hints.mode, &mode)));
    TRY(record_scan_blame(first_tag->line, choose_first(first_tag, hints.first, &first)));
    position_start(reader->position, mode, first);
    return OK;
}

/* A number that is out of step means a move lost or doubled, which would swap the two sides. */
static enum error check_number(struct numbering *numbering, const struct piece *piece, int ply)
{
    if (piece->is_reply && ply == 0)
        return FAIL(ERR_BAD_RECORD,
                    "\"%d...\" marks a reply, but no move comes before it. If O starts, put "
                    "[First \"o\"] at the top and number that move \"1.\".",
                    piece->number);

    bool is_reply = piece->is_reply && ply % 2 == 1;
    numbering->fits_pairs &= piece->number == ply / 2 + 1 && (ply % 2 == 0 || is_reply);
    numbering->fits_singles &= piece->number == ply + 1 && piece->number == numbering->latest + 1;
    numbering->latest = piece->number;

    if (!numbering->fits_pairs && !numbering->fits_singles)
        return FAIL(ERR_BAD_RECORD,
                    "The number %d is out of step with the %d move%s before it. Is a move "
                    "missing, or there twice?",
                    piece->number, ply, ply == 1 ? "" : "s");
    return OK;
}

static enum error play(struct reader *reader)
{
    const char *move = reader->piece.text;
    struct position *position = reader->position;
    if (!reader->numbering.fits_pairs && position->moves.count >= reader->numbering.latest)
        return FAIL(ERR_BAD_RECORD,
                    "Earlier numbers each have one move, but %d has two. Is a move missing?",
                    reader->numbering.latest);

    cell_t cell = NO_CELL;
    enum error error = position_parse_move(position, move, &cell);
    if (error == OK)
        error = position_play(position, cell);
    if (error == OK)
        return OK;
    bool is_prose = error == ERR_BAD_CELL && !record_scan_is_move_shaped(move);
    return FAIL(error, "Move %d (%s): %s%s", position->moves.count + 1, move, error_detail(),
                is_prose ? " Put a title or a remark between { and }." : "");
}

static enum error take_piece(struct reader *reader)
{
    const struct piece *piece = &reader->piece;
    if (piece->kind == PIECE_TAG)
        return FAIL(ERR_BAD_RECORD,
                    "A tag comes after the moves. A record holds one game, with "
                    "its tags at the top.");
    if (reader->score.line != 0)
        return FAIL(ERR_BAD_RECORD, "More follows the result on line %d.", reader->score.line);
    if (piece->kind == PIECE_NUMBER)
        return check_number(&reader->numbering, piece, reader->position->moves.count);

    const struct result *result = find_result(piece->text);
    if (!result || !result->is_score)
        return play(reader);
    reader->score = *piece;
    return OK;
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
static enum error end_off_the_board(struct reader *reader, enum mark winner)
{
    const char *reason = reader->tags[TAG_REASON].text;
    enum ending ending = find_ending(reason);
    if (ending == ENDING_NONE)
        return OK;
    if (ending < ENDING_RESIGN)
        return FAIL(ERR_BAD_RECORD,
                    "The game ended by \"%s\", but the moves stop before that. "
                    "Are some missing?",
                    reason);
    if ((ending == ENDING_AGREEMENT) != (winner == MARK_NONE))
        return FAIL(ERR_BAD_RECORD, "This result cannot come by \"%s\".", reason);
    reader->position->outcome = (struct outcome){ending, winner};
    return OK;
}

static enum error apply_result(struct reader *reader, const char *text)
{
    const struct result *result = find_result(text);
    if (!result)
        return FAIL(ERR_BAD_RECORD, "The result must be x, o, draw or *, not \"%s\".", text);
    if (!result->is_over)
        return OK;
    if (result->is_score && result->winner != MARK_NONE && reader->position->first == MARK_O)
        return FAIL(ERR_BAD_RECORD, "With O moving first, %s could mean either side. Use x or o.",
                    text);

    struct outcome outcome = reader->position->outcome;
    if (outcome.ending == ENDING_NONE)
        return end_off_the_board(reader, result->winner);
    if (outcome.winner != result->winner)
        return FAIL(ERR_BAD_RECORD, "The result is given as %s, but the game ends in %s%s.", text,
                    outcome.winner == MARK_NONE ? "a draw" : "a win for ",
                    outcome.winner == MARK_NONE ? "" : mark_name(outcome.winner));
    return OK;
}

static enum error read_text(struct reader *reader, const char *text, struct record_hints hints)
{
    TRY(record_scan_start(&reader->scanner, text));
    TRY(read_tags(reader, hints));
    while (reader->piece.kind != PIECE_END) {
        TRY(record_scan_blame(reader->piece.line, take_piece(reader)));
        TRY(advance(reader));
    }
    const struct piece *result = &reader->tags[TAG_RESULT];
    TRY(record_scan_blame(result->line, apply_result(reader, result->text)));
    return record_scan_blame(reader->score.line, apply_result(reader, reader->score.text));
}

enum error record_read(const void *bytes, size_t length, struct record_hints hints,
                       struct position *position)
{
    struct buffer text = {0};
    typed_text_read(bytes, length, &text);
    struct reader reader = {.numbering = {0, true, true}, .position = position};
    enum error error = read_text(&reader, buffer_text(&text), hints);
    buffer_finish(&text);
    return error;
}

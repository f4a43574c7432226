#include "game/record/plain_record.h"

#include <ctype.h>

#include "game/record/move_words.h"
#include "game/record/readings.h"
#include "game/record/record_parts.h"
#include "game/record/record_tags.h"

enum {
    /* A list of cells from another game is this long and legal in Ultimate once in 729 times. */
    MOVES_TO_BELIEVE_ULTIMATE = 4
};

/* Numbers count either pairs of moves or single ones. The first few may fit both. */
struct numbering {
    int latest;
    bool fits_pairs;
    bool fits_singles;
};

struct move_reader {
    enum notation notation;
    struct numbering numbering;
    struct piece score; /* the result again, after the moves */
    struct position *position;
};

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
        return FAIL_BECAUSE(ERR_BAD_RECORD, "numbering",
                            "The number %d is out of step with the %d move%s before it. Is a move "
                            "missing, or there twice?",
                            piece->number, ply, ply == 1 ? "" : "s");
    return OK;
}

static enum error play_word(struct move_reader *reader, const struct piece *piece)
{
    struct position *position = reader->position;
    if (!reader->numbering.fits_pairs && position->moves.count >= reader->numbering.latest)
        return FAIL_BECAUSE(
            ERR_BAD_RECORD, "numbering",
            "Earlier numbers each have one move, but %d has two. Is a move missing?",
            reader->numbering.latest);

    enum error error = move_words_play(reader->notation, piece->start, piece->length, position);
    if (error == ERR_BAD_CELL && reader->notation == NOTATION_NOUGHTS &&
        !(move_words_shapes(piece->start, piece->length) & SHAPE_CELL))
        error_reword("%s Put a title or a remark between { and }.", error_detail());
    return error;
}

static enum error take_piece(struct move_reader *reader, const struct piece *piece)
{
    if (piece->kind == PIECE_TAG)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "more_games",
                            "A tag comes after the moves. A record holds one game, with "
                            "its tags at the top.");
    if (reader->score.line != 0)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "more_games", "More follows the result on line %d.",
                            reader->score.line);
    if (piece->kind == PIECE_NUMBER)
        return check_number(&reader->numbering, piece, reader->position->moves.count);
    if (!record_tags_is_score(piece->text))
        return play_word(reader, piece);
    reader->score = *piece;
    return OK;
}

static enum error play(const void *source, enum notation notation, struct record *record)
{
    const struct header *header = source;
    struct scanner scanner = header->body;
    scanner.digits_are_moves = notation == NOTATION_COLUMNS || notation == NOTATION_BOARDS;
    struct move_reader reader = {notation, {0, true, true}, .position = &record->position};
    for (;;) {
        struct piece piece;
        TRY(record_scan_next(&scanner, &piece));
        if (piece.kind == PIECE_END)
            return record_tags_apply_result(header, &reader.score, record);
        TRY(record_blame_line(piece.line, take_piece(&reader, &piece)));
    }
}

/* What the words of the moves look like, before any is played. */
struct summary {
    int words;
    unsigned shapes_of_first, shapes_of_any, shapes_of_all;
    bool starts_in_capital;
    bool starts_with_digit;
    bool has_digit_word;
};

static struct summary summarize_words(struct scanner scanner)
{
    struct summary summary = {.shapes_of_all = ~0U};
    scanner.digits_are_moves = true;
    struct piece piece;
    while (record_scan_next(&scanner, &piece) == OK && piece.kind != PIECE_END) {
        if (piece.kind != PIECE_WORD || record_tags_is_score(piece.text))
            continue;
        unsigned shapes = move_words_shapes(piece.start, piece.length);
        if (summary.words++ == 0) {
            summary.shapes_of_first = shapes;
            summary.starts_in_capital = isupper((unsigned char)piece.start[0]);
            summary.starts_with_digit = isdigit((unsigned char)piece.start[0]);
        }
        summary.has_digit_word |= isdigit((unsigned char)piece.start[0]) != 0;
        summary.shapes_of_any |= shapes;
        summary.shapes_of_all &= shapes;
    }
    return summary;
}

/* The notations that the words could be in, the most likely first. Returns how many. */
static int list_notations(const struct header *header, const struct summary *summary,
                          enum notation notations[static NOTATION_COUNT])
{
    unsigned first = summary->shapes_of_first;
    bool has_pairs = summary->words > 0 && (summary->shapes_of_all & SHAPE_PAIR);
    bool is_ours = header->tags[TAG_MODE].line != 0 && (first & SHAPE_CELL) && !header->is_ugn;
    bool has_digits_only = summary->starts_with_digit && !(summary->shapes_of_any & SHAPE_CELL);
    int count = 0;
    if (header->is_ugn || (has_pairs && !(first & SHAPE_CELL)))
        notations[count++] = NOTATION_BOARDS;
    if (has_digits_only && !header->is_ugn)
        notations[count++] = NOTATION_COLUMNS;
    if (!(first & SHAPE_CELLS))
        notations[count++] = NOTATION_NOUGHTS;
    if ((summary->shapes_of_any & SHAPE_CELLS) ||
        (!first && summary->words > 0 && !summary->starts_with_digit))
        notations[count++] = NOTATION_COMPACT;
    if (first && (summary->shapes_of_all & SHAPE_COLUMNS) && !summary->has_digit_word)
        notations[count++] = NOTATION_COLUMNS;
    if (((first & SHAPE_PAIRS) && !is_ours) || has_digits_only)
        notations[count++] = NOTATION_BOARDS;
    return count;
}

/* The modes that a notation is used for, where nothing names one. */
static void add_usual_modes(struct candidates *candidates, enum notation notation,
                            const struct summary *summary, bool is_certain)
{
    struct candidate usual = {.reading.notation = notation};
    struct mode *mode = &usual.reading.mode;
    bool are_cells = summary->shapes_of_first & SHAPE_CELL;
    bool are_pairs = summary->words > 1 && (summary->shapes_of_all & SHAPE_PAIR);
    if (!is_certain && !summary->shapes_of_first)
        usual.min_moves = 2;

    if (notation == NOTATION_COMPACT) {
        *mode = record_mode("gomoku");
        candidates_add_rules(candidates, usual);
    } else if (notation == NOTATION_COLUMNS && (is_certain || !are_pairs)) {
        *mode = record_mode("gravity");
        usual.is_long_shot = !is_certain && !summary->starts_with_digit; /* or it is just a word */
        candidates_add(candidates, usual);
    }
    if (notation == NOTATION_COLUMNS)
        return;
    /* Our cells are written small, and a board's letter is a capital. */
    if (!is_certain && (notation == NOTATION_NOUGHTS || (are_cells && !summary->starts_in_capital)))
        usual.min_moves = MOVES_TO_BELIEVE_ULTIMATE;
    /* In "H8 I9 J7" the last word is no board and cell, so the first two are hardly meant as such.
     */
    usual.is_long_shot |= notation == NOTATION_BOARDS && !is_certain &&
                          (summary->shapes_of_all & (SHAPE_CELL | SHAPE_PAIR)) == SHAPE_CELL;
    *mode = record_mode("ultimate");
    candidates_add_rules(candidates, usual);
}

/* A list of cells that is not legal in the preferred mode may be in one of these. */
static void add_other_modes(struct candidates *candidates)
{
    static const char *const names[] = {"gomoku", "classic", "gravity", "qubic"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        candidates_add(candidates, (struct candidate){{NOTATION_NOUGHTS, record_mode(names[i])},
                                                      .min_moves = 1});
}

static void list_candidates(const struct header *header, struct record_hints hints,
                            struct candidates *candidates)
{
    struct summary summary = summarize_words(header->body);
    enum notation notations[NOTATION_COUNT] = {hints.notation ? *hints.notation : 0};
    int count = hints.notation ? 1 : list_notations(header, &summary, notations);
    const struct mode *mode = header->has_mode ? &header->mode : hints.preferred;
    for (int i = 0; i < count && mode; i++) {
        /* Under these tags, our cells are a last resort. */
        if (header->has_mode || !header->is_ugn || notations[i] == NOTATION_BOARDS)
            candidates_add(candidates, (struct candidate){.reading = {notations[i], *mode}});
    }
    candidates->mode_is_given = header->has_mode;
    if (header->has_mode && candidates->count == 0)
        candidates_add(candidates, (struct candidate){.reading = {NOTATION_NOUGHTS, *mode}});
    if (header->has_mode)
        return;

    for (int i = 0; i < count; i++) {
        bool is_certain = notations[i] != NOTATION_NOUGHTS &&
                          (hints.notation || (header->is_ugn && notations[i] == NOTATION_BOARDS));
        add_usual_modes(candidates, notations[i], &summary, is_certain);
    }
    if (hints.preferred && !hints.notation && (summary.shapes_of_first & SHAPE_CELL))
        add_other_modes(candidates);
}

enum error plain_record_read(const char *text, struct record_hints hints, struct record *record)
{
    struct scanner scanner = {.next = text, .line = 1};
    struct piece piece;
    if (record_scan_next(&scanner, &piece) == OK && piece.kind == PIECE_END)
        return record_blame_line(1, FAIL_BECAUSE(ERR_BAD_RECORD, "empty", "The record is empty."));

    struct header header;
    TRY(record_tags_read(text, hints, &header, record));
    if (hints.notation && header.has_mode)
        TRY(notation_check(*hints.notation, header.mode));
    struct candidates candidates = {0};
    list_candidates(&header, hints, &candidates);
    TRY(readings_choose(&candidates, play, &header, record));

    /* Letter and digit read as our cells, unless the tags or the rules say otherwise. */
    if (!hints.notation && record->readings[0].notation == NOTATION_BOARDS &&
        (summarize_words(header.body).shapes_of_first & (SHAPE_CELL | SHAPE_CELLS)))
        record_note(record, "board_and_cell", NULL,
                    "A move such as A3 was read as board A, cell 3, and not as column and row.");
    return OK;
}

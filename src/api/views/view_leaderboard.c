#include "api/views/view_leaderboard.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/json/json_write.h"
#include "base/text.h"

static void add_rating(cJSON *row, const struct leader *leader)
{
    if (!leader->is_rated) {
        json_add(row, "rating", cJSON_CreateNull());
        json_add(row, "deviation", cJSON_CreateNull());
        json_add(row, "provisional", cJSON_CreateNull());
        return;
    }
    json_add_int(row, "rating", rating_shown(leader->rating));
    json_add_int(row, "deviation", rating_shown_deviation(leader->rating));
    json_add_bool(row, "provisional", rating_is_provisional(leader->rating));
}

cJSON *view_leader(const struct leader *leader)
{
    cJSON *row = cJSON_CreateObject();
    json_add_int(row, "rank", leader->rung.rank);
    json_add_text(row, "name", leader->player.name);
    json_add_bool(row, "guest", leader->player.guest);
    json_add_bool(row, "bot", leader->player.bot);
    json_add_int(row, "games", tally_games(leader->tally));
    json_add_int(row, "wins", leader->tally.wins);
    json_add_int(row, "draws", leader->tally.draws);
    json_add_int(row, "losses", leader->tally.losses);
    add_rating(row, leader);
    return row;
}

enum column {
    COLUMN_RANK,
    COLUMN_NAME,
    COLUMN_RATING,
    COLUMN_GAMES,
    COLUMN_WINS,
    COLUMN_DRAWS,
    COLUMN_LOSSES,
    COLUMN_COUNT
};

/* It takes no room, and keeps a name in Arabic or Hebrew from reversing the numbers after it. */
#define LEFT_TO_RIGHT_MARK "\u200e"

enum {
    ENTRY_SIZE = NAME_SIZE + sizeof LEFT_TO_RIGHT_MARK " (bot)",
    GUTTER = 2
};

struct table_row {
    char entries[COLUMN_COUNT][ENTRY_SIZE];
};

static struct table_row table_row_of(const struct leader *leader)
{
    struct table_row row;
    snprintf(row.entries[COLUMN_RANK], ENTRY_SIZE, "%" PRId64, leader->rung.rank);
    snprintf(row.entries[COLUMN_NAME], ENTRY_SIZE, "%s%s%s", leader->player.name,
             text_has_right_to_left(leader->player.name) ? LEFT_TO_RIGHT_MARK : "",
             leader->player.bot ? " (bot)" : "");
    snprintf(row.entries[COLUMN_RATING], ENTRY_SIZE, "%d%c", rating_shown(leader->rating),
             rating_is_provisional(leader->rating) ? '?' : ' ');
    snprintf(row.entries[COLUMN_GAMES], ENTRY_SIZE, "%d", tally_games(leader->tally));
    snprintf(row.entries[COLUMN_WINS], ENTRY_SIZE, "%d", leader->tally.wins);
    snprintf(row.entries[COLUMN_DRAWS], ENTRY_SIZE, "%d", leader->tally.draws);
    snprintf(row.entries[COLUMN_LOSSES], ENTRY_SIZE, "%d", leader->tally.losses);
    return row;
}

/* Names go to the left and numbers to the right. A column with a width of 0 is left out. */
static void add_table_row(struct buffer *text, const struct table_row *row,
                          const int widths[static COLUMN_COUNT])
{
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        if (widths[column] == 0)
            continue;
        int padding = widths[column] - text_width(row->entries[column]);
        int after = column == COLUMN_NAME ? padding : 0;
        int before = padding - after + (column == 0 ? 0 : GUTTER);
        buffer_printf(text, "%*s%s%*s", before, "", row->entries[column], after, "");
    }
    buffer_add_char(text, '\n');
}

static bool is_on_page(const struct leaders *page, const struct leader *leader)
{
    for (size_t i = 0; i < page->count; i++) {
        if (page->at[i].player.id == leader->player.id)
            return true;
    }
    return false;
}

void view_leaders_text(const struct ladder *ladder, const struct leaders *page,
                       const struct leader *own, struct buffer *text)
{
    struct arena arena = {0};
    struct table_row *rows = arena_alloc(&arena, (page->count + 2) * sizeof *rows);
    size_t count = 0;
    rows[count++] =
        (struct table_row){{"Rank", "Name", "Rating", "Games", "Wins", "Draws", "Losses"}};
    for (size_t i = 0; i < page->count; i++)
        rows[count++] = table_row_of(&page->at[i]);
    if (own->player.id != 0 && !is_on_page(page, own))
        rows[count++] = table_row_of(own);

    int widths[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        for (enum column column = 0; column < COLUMN_COUNT; column++)
            widths[column] = MAX(widths[column], text_width(rows[i].entries[column]));
    }
    if (text_equal(ladder->mode, ALL_MODES))
        widths[COLUMN_RATING] = 0;

    for (size_t i = 0; i < count; i++)
        add_table_row(text, &rows[i], widths);
    arena_finish(&arena);
}

/* A spreadsheet may fold full-width signs to ASCII. */
static bool starts_a_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (text_starts_with(text, signs[i]))
            return true;
    }
    return false;
}

/*
 * An apostrophe keeps a formula as text. One also goes after a semicolon, where a spreadsheet that
 * takes that for the separator would start a new cell, heedless of the quotes.
 */
static void add_csv_name(struct buffer *text, const char *name)
{
    bool is_quoted = strpbrk(name, ",;\"");
    if (is_quoted)
        buffer_add_char(text, '"');
    for (const char *at = name; *at; at++) {
        if ((at == name || at[-1] == ';') && starts_a_formula(at))
            buffer_add_char(text, '\'');
        if (*at == '"')
            buffer_add_char(text, '"');
        buffer_add_char(text, *at);
    }
    if (is_quoted)
        buffer_add_char(text, '"');
}

static const char *csv_bool(bool value)
{
    return value ? "true" : "false";
}

void view_leaders_csv_header(struct buffer *text)
{
    /* Without the byte order mark, Excel reads UTF-8 as the local code page. */
    buffer_add_text(text,
                    "\ufeffrank,name,guest,bot,games,wins,draws,losses,"
                    "rating,deviation,provisional\r\n");
}

void view_leaders_csv(const struct leaders *page, struct buffer *text)
{
    for (size_t i = 0; i < page->count; i++) {
        const struct leader *leader = &page->at[i];
        struct tally tally = leader->tally;
        buffer_printf(text, "%" PRId64 ",", leader->rung.rank);
        add_csv_name(text, leader->player.name);
        buffer_printf(text, ",%s,%s,%d,%d,%d,%d,", csv_bool(leader->player.guest),
                      csv_bool(leader->player.bot), tally_games(tally), tally.wins, tally.draws,
                      tally.losses);
        if (leader->is_rated)
            buffer_printf(text, "%d,%d,%s\r\n", rating_shown(leader->rating),
                          rating_shown_deviation(leader->rating),
                          csv_bool(rating_is_provisional(leader->rating)));
        else
            buffer_add_text(text, ",,\r\n");
    }
}

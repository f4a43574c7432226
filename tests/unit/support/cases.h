/*
 * Reads the tab-separated files of known answers: our own in cases/, and then any of the same name
 * in the folder that $NOUGHTS_CASES names. Ours come from brute force, written apart from src/.
 *
 *     struct cases cases = cases_open("grid-games.tsv");
 *     while (cases_next(&cases))
 *         check(cases_text(&cases, "moves"));
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/position.h"
#include "unit.h"

enum {
    CASES_LINE_SIZE = 4096,
    CASES_MAX_COLUMNS = 8,
};

struct cases_row {
    char text[CASES_LINE_SIZE];
    size_t starts[CASES_MAX_COLUMNS];
    int columns;
};

struct cases {
    const char *name;
    FILE *file;
    bool is_outside;
    int line; /* the current row's, from 1 */
    struct cases_row header, row;
};

static inline bool cases_read_row(struct cases *cases, struct cases_row *row)
{
    if (!fgets(row->text, sizeof row->text, cases->file))
        return false;
    cases->line++;
    assert_true(strchr(row->text, '\n') || feof(cases->file));
    row->text[strcspn(row->text, "\r\n")] = '\0';
    row->columns = 0;
    for (char *rest = row->text; rest && row->columns < CASES_MAX_COLUMNS;)
        row->starts[row->columns++] = (size_t)(strsep(&rest, "\t") - row->text);
    return true;
}

static inline bool cases_start_file(struct cases *cases, const char *folder)
{
    char path[CASES_LINE_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, cases->name);
    cases->file = fopen(path, "r");
    cases->line = 0;
    return cases->file && cases_read_row(cases, &cases->header);
}

/* Returns false when no outside folder is named. */
static inline bool cases_start_outside(struct cases *cases)
{
    const char *folder = getenv("NOUGHTS_CASES");
    cases->is_outside = true;
    if (!folder || !*folder)
        return false;
    if (!cases_start_file(cases, folder))
        fail_msg("%s/%s cannot be read", folder, cases->name);
    return true;
}

/* Skips the calling test if there are no such cases. */
static inline struct cases cases_open(const char *name)
{
    struct cases cases = {.name = name};
    if (!cases_start_file(&cases, OWN_CASES) && !cases_start_outside(&cases))
        skip();
    return cases;
}

/* Closes each file after its last row, and fails the test if it had none. */
static inline bool cases_next(struct cases *cases)
{
    while (!cases_read_row(cases, &cases->row)) {
        fclose(cases->file);
        assert_true(cases->line > 1);
        if (cases->is_outside || !cases_start_outside(cases))
            return false;
    }
    return true;
}

static inline const char *cases_text(const struct cases *cases, const char *column)
{
    for (int i = 0; i < MIN(cases->header.columns, cases->row.columns); i++)
        if (strcmp(cases->header.text + cases->header.starts[i], column) == 0)
            return cases->row.text + cases->row.starts[i];
    fail_msg("line %d has no %s", cases->line, column);
    return "";
}

static inline long long cases_number(const struct cases *cases, const char *column)
{
    return strtoll(cases_text(cases, column), NULL, 10);
}

/* The family's mode of the row's width, height and connect. */
static inline struct mode cases_mode(const struct cases *cases, const char *family)
{
    char name[CASES_LINE_SIZE];
    snprintf(name, sizeof name, "%s-%sx%s-%s", family, cases_text(cases, "width"),
             cases_text(cases, "height"), cases_text(cases, "connect"));
    struct mode mode;
    assert_int_equal(mode_parse(name, &mode), OK);
    return mode;
}

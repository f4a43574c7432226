#include "api/views/view_record.h"

#include "api/json/json_write.h"
#include "api/views/view_position.h"
#include "api/views/view_text.h"

static void add_if_given(cJSON *object, const char *name, const char *text)
{
    if (text && *text)
        json_add_text(object, name, text);
}

static cJSON *view_tags(const struct record_tags *tags)
{
    cJSON *view = cJSON_CreateObject();
    add_if_given(view, "x", tags->players[MARK_X]);
    add_if_given(view, "o", tags->players[MARK_O]);
    if (tags->has_result) {
        enum mark winner = tags->result.winner;
        json_add_text(view, "result", winner == MARK_NONE ? "draw" : mark_name(winner));
        add_if_given(view, "reason", ending_name(tags->result.ending));
    }
    add_if_given(view, "date", tags->date);
    add_if_given(view, "opening", tags->is_swap2 ? "swap2" : NULL);
    return view;
}

static void add_notes(cJSON *view, const struct record *record)
{
    cJSON *sentences = json_add(view, "notes", cJSON_CreateArray());
    cJSON *codes = json_add(view, "note_codes", cJSON_CreateArray());
    for (int i = 0; i < record->note_count; i++) {
        const struct record_note *note = &record->notes[i];
        cJSON_AddItemToArray(sentences, cJSON_CreateString(note->sentence));
        cJSON *code = cJSON_CreateObject();
        json_add_text(code, "code", note->code);
        json_add_param_list(code, note->params);
        cJSON_AddItemToArray(codes, code);
    }
}

static cJSON *view_reading(struct reading reading)
{
    char mode[MODE_NAME_SIZE];
    mode_name(reading.mode, mode);
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "notation", notation_names[reading.notation]);
    json_add_text(view, "mode", mode);
    return view;
}

cJSON *view_record(const struct record *record)
{
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "notation", notation_names[record->readings[0].notation]);
    json_add(view, "tags", view_tags(&record->tags));
    add_notes(view, record);
    cJSON *readings = json_add(view, "readings", cJSON_CreateArray());
    for (int i = 0; i < record->reading_count; i++)
        cJSON_AddItemToArray(readings, view_reading(record->readings[i]));
    return view_position_with(&record->position, view);
}

void view_record_text(const struct record *record, struct buffer *text)
{
    view_position_text(&record->position, text);
    for (int i = 0; i < record->note_count; i++)
        buffer_printf(text, "Note: %s\n", record->notes[i].sentence);
}

cJSON *view_notations(const struct game *game)
{
    cJSON *view = cJSON_CreateObject();
    cJSON *list = json_add(view, "notations", cJSON_CreateArray());
    for (enum notation notation = 0; notation < NOTATION_COUNT; notation++) {
        struct buffer text = {0};
        if (record_write(game, notation, &text) != OK)
            continue;
        cJSON *written = cJSON_CreateObject();
        json_add_text(written, "notation", notation_names[notation]);
        json_add_text(written, "extension", notation_extension(notation));
        json_add_text(written, "text", buffer_text(&text));
        cJSON_AddItemToArray(list, written);
        buffer_finish(&text);
    }
    return view;
}

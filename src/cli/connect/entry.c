#include "cli/connect/entry.h"

#include "base/log.h"
#include "base/text.h"

static enum error join(struct entry *entry, struct api_client *client)
{
    cJSON *reply;
    TRY(api_client_call(client, "POST", NULL, &reply, "/tournaments/%s/join",
                        entry->tournament_id));
    text_copy(entry->player_id, sizeof entry->player_id, field_text(reply, "you"));
    entry->is_in = true;
    log_info("entered the tournament at %s", field_text(reply, "url"));
    cJSON_Delete(reply);
    return OK;
}

enum error entry_make(struct entry *entry, struct api_client *client, const char *tournament,
                      const char *mode)
{
    bool is_id = game_id_is_valid(tournament);
    cJSON *reply;
    TRY(api_client_call(client, "GET", NULL, &reply, "/tournaments%s%s",
                        is_id ? "/" : "?code=", tournament));
    const cJSON *found = is_id ? reply : cJSON_GetArrayItem(field_of(reply, "tournaments"), 0);
    text_copy(entry->tournament_id, sizeof entry->tournament_id, field_text(found, "id"));

    enum error error = OK;
    if (!found)
        error = FAIL(ERR_NOT_FOUND, "No tournament has that code.");
    else if (!text_equal(field_text(found, "mode"), mode))
        error = FAIL(ERR_NOT_ALLOWED, "Its mode is %s.", field_text(found, "mode"));
    cJSON_Delete(reply);
    return error == OK ? join(entry, client) : error;
}

static const cJSON *find_standing(const struct entry *entry, const cJSON *tournament)
{
    const cJSON *row;
    cJSON_ArrayForEach(row, field_of(tournament, "standings"))
    {
        if (text_equal(field_text(row, "player_id"), entry->player_id))
            return row;
    }
    return NULL;
}

enum error entry_check(struct entry *entry, struct api_client *client)
{
    cJSON *tournament;
    TRY(api_client_call(client, "GET", NULL, &tournament, "/tournaments/%s", entry->tournament_id));
    const cJSON *own = find_standing(entry, tournament);
    const char *presence = field_text(own, "presence");
    bool is_away = text_equal(presence, "away");
    bool is_over = text_equal(field_text(tournament, "status"), "finished");
    if (is_over)
        log_info("the tournament is over: place %d of %d", field_number(own, "rank"),
                 cJSON_GetArraySize(field_of(tournament, "standings")));
    else if (!own || text_equal(presence, "left"))
        log_info("no longer in the tournament");
    entry->is_in = !is_over && own && !text_equal(presence, "left");
    cJSON_Delete(tournament);
    return entry->is_in && is_away ? join(entry, client) : OK;
}

void entry_withdraw(struct entry *entry, struct api_client *client)
{
    if (entry->is_in)
        (void)api_client_call(client, "POST", NULL, NULL, "/tournaments/%s/leave",
                              entry->tournament_id);
    entry->is_in = false;
}

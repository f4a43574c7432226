#include "service/unit/unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/games/heartbeat.h"

void unit_init(struct unit *unit, struct db *db)
{
    *unit = (struct unit){.db = db, .oldest_ms = clock_now_ms()};
    list_init(&unit->follow_ups);
}

void unit_finish(struct unit *unit)
{
    free(unit->announced.at);
    arena_finish(&unit->arena);
}

enum error unit_now(struct unit *unit, struct moment *now)
{
    if (unit->now.now_ms == 0)
        TRY(heartbeat_read(unit->db, &unit->now));
    *now = unit->now;
    return OK;
}

static void announce(struct unit *unit, struct topic_change change)
{
    struct topic_changes *changes = &unit->announced;
    if (changes->count == unit->announced_capacity) {
        unit->announced_capacity = MAX(64, 2 * changes->count);
        changes->at = memory_resize(changes->at, unit->announced_capacity * sizeof *changes->at);
    }
    changes->at[changes->count++] = change;
}

void unit_announce(struct unit *unit, enum topic_kind kind, const char *id, int version)
{
    announce(unit, (struct topic_change){topic_of(kind, id), version, .is_implied = false});
}

void unit_announce_implied(struct unit *unit, struct topic topic, int version)
{
    announce(unit, (struct topic_change){topic, version, .is_implied = true});
}

void unit_announce_inbox(struct unit *unit, int64_t player_id)
{
    unit_announce(unit, TOPIC_INBOX, DB_INT(player_id), 0);
}

void unit_follow_up(struct unit *unit, const struct command *command)
{
    struct command *copy = arena_alloc(&unit->arena, command->type->size);
    memcpy(copy, command, command->type->size);
    list_append(&unit->follow_ups, &copy->link);
}

enum error unit_block(struct unit *unit)
{
    unit->blocked = true;
    return FAIL(ERR_UNAVAILABLE, "The change could not be stored in time; try again in a moment.");
}

bool unit_forgive_block(struct unit *unit, enum error error)
{
    bool was_blocked = error != OK && unit->blocked;
    unit->blocked = false;
    return was_blocked;
}

static struct unit_row *find_or_add(struct unit *unit, const struct row_kind *kind, const char *id)
{
    struct unit_row **bucket = &unit->buckets[text_hash(id, strlen(id)) % UNIT_BUCKETS];
    for (struct unit_row *row = *bucket; row; row = row->next_in_bucket) {
        if (row->kind == kind && text_equal(row->id, id))
            return row;
    }

    struct unit_row *row = arena_alloc(&unit->arena, sizeof *row);
    row->kind = kind;
    text_copy(row->id, sizeof row->id, id);
    row->next_in_bucket = *bucket;
    *bucket = row;
    *(unit->last_row ? &unit->last_row->next : &unit->first_row) = row;
    unit->last_row = row;
    unit->row_count++;
    return row;
}

void unit_want(struct unit *unit, const struct row_kind *kind, const char *id)
{
    find_or_add(unit, kind, id);
}

enum error unit_lock_wanted(struct unit *unit, const struct row_kind *kind)
{
    struct ids ids = {.at = arena_alloc(&unit->arena, unit->row_count * sizeof *ids.at)};
    for (struct unit_row *row = unit->first_row; row; row = row->next) {
        if (row->kind == kind && !row->tried) {
            row->tried = true;
            ids.at[ids.count++] = row->id;
        }
    }
    return ids.count > 0 ? kind->lock(unit, &ids) : OK;
}

enum error unit_hold(struct unit *unit, const struct row_kind *kind, const char *id, void **value)
{
    struct unit_row *row = find_or_add(unit, kind, id);
    if (!row->tried)
        TRY(unit_lock_wanted(unit, kind));
    *value = row->value;
    if (row->value)
        return OK;
    TRY(kind->check_exists(unit, id));
    return unit_block(unit);
}

void *unit_find(struct unit *unit, const struct row_kind *kind, const char *id)
{
    return find_or_add(unit, kind, id)->value;
}

void unit_keep(struct unit *unit, const struct row_kind *kind, const char *id, void *value)
{
    struct unit_row *row = find_or_add(unit, kind, id);
    row->tried = true;
    row->value = value;
}

void *unit_next(const struct unit *unit, const struct row_kind *kind, const struct unit_row **row)
{
    const struct unit_row *next = *row ? (*row)->next : unit->first_row;
    while (next && (next->kind != kind || !next->value))
        next = next->next;
    *row = next;
    return next ? next->value : NULL;
}

struct command *unit_copy_command(const struct command *command)
{
    return memcpy(memory_alloc(command->type->size), command, command->type->size);
}

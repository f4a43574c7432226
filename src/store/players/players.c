#include "store/players/players.h"

#include "base/text.h"
#include "store/db/columns.h"

enum {
    GUEST_NAME_ATTEMPTS = 8
};

void players_read(struct db *db, struct player *player)
{
    player->id = db_read_int(db);
    text_copy(player->name, sizeof player->name, db_read_text(db));
    player->guest = db_read_bool(db);
    player->bot = db_read_bool(db);
    player->bot_level = (int)db_read_int(db);
    player->deleted = db_read_bool(db) && player->id != 0;
    player->banned = db_read_bool(db);
}

enum error players_check_not_banned(const struct player *player)
{
    return player->banned ? FAIL(ERR_BANNED, "A moderator has banned you from this site.") : OK;
}

enum error players_name_taken(const struct name *name)
{
    return FAIL(ERR_NAME_TAKEN, "Somebody already has the name \"%s\".", name->text);
}

/* A name that is taken raises no error in SQL, so a batch's transaction goes on. */
static enum error insert(struct db *db, const struct name *name, bool guest, bool bot,
                         const struct token_hash *token, struct player *player)
{
    static const char sql[] =
        "WITH p AS ("
        "  INSERT INTO players (name, name_key, guest, bot) VALUES ($1, $2, $3, $4)"
        "  ON CONFLICT (name_key) DO NOTHING RETURNING *"
        "), t AS (INSERT INTO tokens (hash, player_id) SELECT $5, id FROM p) "
        "SELECT " PLAYER_COLUMNS("p") " FROM p";
    TRY(db_run(db, sql,
               DB_PARAMS(name->text, name->key, DB_BOOL(guest), DB_BOOL(bot), DB_HASH(token))));
    if (!db_next_row(db))
        return players_name_taken(name);
    players_read(db, player);
    return OK;
}

enum error players_create(struct db *db, const struct name *name, const struct name_words *words,
                          bool bot, const struct token_hash *token, struct player *player)
{
    if (name) {
        TRY(name_check_unreserved(name));
        return insert(db, name, false, bot, token, player);
    }

    enum error error = ERR_NAME_TAKEN;
    for (int attempt = 0; error == ERR_NAME_TAKEN && attempt < GUEST_NAME_ATTEMPTS; attempt++) {
        struct name invented;
        name_invent(words, attempt, &invented);
        error = insert(db, &invented, true, bot, token, player);
    }
    return error;
}

enum error players_find_by_tokens(struct db *db, const struct token_hash *const *tokens,
                                  struct player *const *players, size_t count)
{
    static const char sql[] =
        "SELECT wanted.place, " PLAYER_COLUMNS("p") " "
        "FROM unnest($1::bytea[]) WITH ORDINALITY AS wanted (hash, place) "
        "JOIN tokens t USING (hash) JOIN players p ON p.id = t.player_id";

    struct columns hashes = {.count = 1};
    for (size_t i = 0; i < count; i++) {
        columns_add(&hashes, DB_HASH(tokens[i]));
        players[i]->id = 0;
    }
    TRY(columns_run(&hashes, db, sql));
    while (db_next_row(db))
        players_read(db, players[db_read_int(db) - 1]);
    return OK;
}

enum error players_unknown_token(void)
{
    return FAIL(ERR_UNAUTHORIZED, "That token is wrong, or has been signed out.");
}

enum error players_find_by_token(struct db *db, const struct token_hash *token,
                                 struct player *player)
{
    TRY(players_find_by_tokens(db, &token, &player, 1));
    return player->id != 0 ? OK : players_unknown_token();
}

enum error players_find_by_name(struct db *db, const char *text, struct player *player)
{
    static const char sql[] = "SELECT " PLAYER_COLUMNS("p") " FROM players p WHERE name_key = $1";
    struct name name;
    if (name_parse_existing(text, &name) == OK) {
        TRY(db_run(db, sql, DB_PARAMS(name.key)));
        if (db_next_row(db)) {
            players_read(db, player);
            return OK;
        }
    }
    return FAIL_BECAUSE(ERR_NOT_FOUND, "player", "No player has the name \"%.256s\".", text);
}

enum error players_find_bot(struct db *db, int level, struct player *player)
{
    static const char sql[] = "SELECT " PLAYER_COLUMNS("p") " FROM players p WHERE bot_level = $1";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(level))));
    if (!db_next_row(db))
        return FAIL(ERR_INTERNAL, "The database has no bot of level %d.", level);
    players_read(db, player);
    return OK;
}

enum error players_lock(struct db *db, const struct ids *ids, struct player *players, size_t *count)
{
    static const char sql[] = "SELECT " PLAYER_COLUMNS("p") " FROM players p "
                              "WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED";
    struct columns wanted = columns_of_texts(ids->at, ids->count);
    TRY(columns_run(&wanted, db, sql));
    for (*count = 0; db_next_row(db); ++*count)
        players_read(db, &players[*count]);
    return OK;
}

enum error players_check_exists(struct db *db, const char *id)
{
    TRY(db_run(db, "SELECT FROM players WHERE id = $1", DB_PARAMS(id)));
    return db_next_row(db) ? OK : FAIL(ERR_NOT_FOUND, "There is no such player.");
}

#include "store/players/sessions.h"

#include "base/clock.h"
#include "base/text.h"
#include "store/db/notices.h"
#include "store/players/players.h"

#define LOGIN_COLUMNS PLAYER_COLUMNS("p") ", p.password_hash"

enum {
    TRANSFER_LIFE_MS = 10 * MINUTE_MS
};

/* Returns whether there was a row. */
static bool read_login(struct db *db, struct login *login)
{
    *login = (struct login){0};
    if (!db_next_row(db))
        return false;
    players_read(db, &login->player);
    text_copy(login->password.text, sizeof login->password.text, db_read_text(db));
    return true;
}

enum error sessions_find_by_name(struct db *db, const struct name *name, struct login *login)
{
    static const char sql[] = "SELECT " LOGIN_COLUMNS " FROM players p WHERE name_key = $1";
    TRY(db_run(db, sql, DB_PARAMS(name->key)));
    read_login(db, login);
    return OK;
}

enum error sessions_find_by_token(struct db *db, const struct token_hash *token,
                                  struct login *login)
{
    static const char sql[] = "SELECT " LOGIN_COLUMNS
                              " FROM players p "
                              "WHERE id = (SELECT player_id FROM tokens WHERE hash = $1)";
    TRY(db_run(db, sql, DB_PARAMS(DB_HASH(token))));
    return read_login(db, login) ? OK : players_unknown_token();
}

/* Locks the row of a token's player, and then looks again: the last holder may have ended it. */
static enum error lock_by_token(struct db *db, const struct token_hash *token, struct login *login)
{
    static const char sql[] =
        "SELECT FROM players "
        "WHERE id = (SELECT player_id FROM tokens WHERE hash = $1) FOR NO KEY UPDATE";
    TRY(db_defer(db, sql, DB_PARAMS(DB_HASH(token))));
    return sessions_find_by_token(db, token, login);
}

enum error sessions_bad_login(void)
{
    return FAIL(ERR_BAD_LOGIN, "The name or the password is wrong.");
}

enum error sessions_open(struct db *db, const struct login *login, const struct token_hash *token)
{
    static const char sql[] =
        "INSERT INTO tokens (hash, player_id) "
        "SELECT $1, id FROM players WHERE id = $2 AND password_hash = $3"
        "  FOR SHARE "
        "RETURNING true";
    TRY(db_run(db, sql, DB_PARAMS(DB_HASH(token), DB_INT(login->player.id), login->password.text)));
    return db_next_row(db) ? OK : sessions_bad_login();
}

static enum error close_token(struct db *db, const struct token_hash *token)
{
    struct login login;
    TRY(lock_by_token(db, token, &login));
    TRY(db_defer(db, "DELETE FROM tokens WHERE hash = $1", DB_PARAMS(DB_HASH(token))));
    return notices_send_sign_out(db, login.player.id);
}

enum error sessions_close(struct db *db, const struct token_hash *token)
{
    TRY(db_begin(db));
    return db_end(db, close_token(db, token));
}

enum error sessions_end_all(struct db *db, int64_t player_id, const struct token_hash *kept)
{
    static const char sql[] =
        "WITH codes AS (DELETE FROM transfers WHERE token_hash = $2) "
        "DELETE FROM tokens WHERE player_id = $1 AND hash IS DISTINCT FROM $2";
    TRY(db_defer(db, sql, DB_PARAMS(DB_INT(player_id), kept ? DB_HASH(kept) : NULL)));
    return notices_send_sign_out(db, player_id);
}

static enum error store_password(struct db *db, int64_t player_id,
                                 const struct password_hash *password)
{
    static const char sql[] =
        "UPDATE players SET password_hash = $2 WHERE id = $1 AND name_key IS NOT NULL";
    return db_defer(db, sql, DB_PARAMS(DB_INT(player_id), password->text));
}

static enum error change_password(struct db *db, const struct login *login,
                                  const struct token_hash *token,
                                  const struct password_hash *password)
{
    struct login latest;
    TRY(lock_by_token(db, token, &latest));
    TRY(players_check_not_banned(&latest.player));
    if (!text_equal(latest.password.text, login->password.text))
        return FAIL_BECAUSE(ERR_BAD_LOGIN, "current",
                            "The password has just been changed by another request.");
    TRY(store_password(db, login->player.id, password));
    return login->password.text[0] ? sessions_end_all(db, login->player.id, token) : OK;
}

enum error sessions_change_password(struct db *db, const struct login *login,
                                    const struct token_hash *token,
                                    const struct password_hash *password)
{
    TRY(db_begin(db));
    return db_end(db, change_password(db, login, token, password));
}

static enum error reset_password(struct db *db, int64_t player_id,
                                 const struct password_hash *password)
{
    TRY(store_password(db, player_id, password));
    return sessions_end_all(db, player_id, NULL);
}

enum error sessions_reset_password(struct db *db, int64_t player_id,
                                   const struct password_hash *password)
{
    TRY(db_begin(db));
    return db_end(db, reset_password(db, player_id, password));
}

static enum error create_transfer(struct db *db, const struct token_hash *token,
                                  const struct token_hash *code)
{
    static const char sql[] =
        "INSERT INTO transfers (hash, token_hash, expires_at_ms) VALUES ($1, $2, now_ms() + $3)";
    struct login login;
    TRY(lock_by_token(db, token, &login));
    TRY(players_check_not_banned(&login.player));
    return db_defer(db, sql, DB_PARAMS(DB_HASH(code), DB_HASH(token), DB_INT(TRANSFER_LIFE_MS)));
}

enum error sessions_create_transfer(struct db *db, const struct token_hash *token,
                                    const struct token_hash *code)
{
    TRY(db_begin(db));
    return db_end(db, create_transfer(db, token, code));
}

static enum error bad_code(void)
{
    return FAIL_BECAUSE(ERR_BAD_LOGIN, "link",
                        "That sign-in link is wrong, used up, or over 10 minutes old. "
                        "Make a new one where you are signed in.");
}

static enum error redeem_transfer(struct db *db, const struct token_hash *code,
                                  const struct token_hash *token, struct player *player)
{
    static const char lock_sql[] =
        "SELECT " PLAYER_COLUMNS("p") " FROM players p WHERE id = ("
        "  SELECT player_id FROM tokens WHERE hash = ("
        "    SELECT token_hash FROM transfers WHERE hash = $1)) FOR SHARE";
    static const char sql[] =
        "WITH used AS (DELETE FROM transfers WHERE hash = $1 RETURNING expires_at_ms) "
        "INSERT INTO tokens (hash, player_id) "
        "SELECT $2, $3 FROM used WHERE expires_at_ms > now_ms() RETURNING true";

    TRY(db_run(db, lock_sql, DB_PARAMS(DB_HASH(code))));
    if (!db_next_row(db))
        return bad_code();
    players_read(db, player);
    TRY(db_run(db, sql, DB_PARAMS(DB_HASH(code), DB_HASH(token), DB_INT(player->id))));
    return db_next_row(db) ? OK : bad_code();
}

enum error sessions_redeem_transfer(struct db *db, const struct token_hash *code,
                                    const struct token_hash *token, struct player *player)
{
    TRY(db_begin(db));
    return db_end(db, redeem_transfer(db, code, token, player));
}

enum error sessions_tidy(struct db *db)
{
    static const char sql[] =
        "DELETE FROM transfers WHERE hash = ANY (ARRAY("
        "  SELECT hash FROM transfers WHERE expires_at_ms < (SELECT now_ms())"
        "  LIMIT 10000 FOR UPDATE SKIP LOCKED))";
    return db_run(db, sql, DB_NO_PARAMS);
}

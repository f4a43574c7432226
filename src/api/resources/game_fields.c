#include "api/resources/game_fields.h"

#include "api/json/json_read.h"
#include "base/secrets/secret.h"
#include "game/timing.h"
#include "search/search.h"

enum {
    DEFAULT_LEVEL = 3
};

static const char *const mark_choices[] = {[MARK_X] = "x", [MARK_O] = "o", [MARK_NONE] = "random"};

static enum error read_clock(const cJSON *body, struct time_control *clock)
{
    const cJSON *fields;
    TRY(json_read_object(body, "clock", "per_move initial increment", &fields));
    if (!fields)
        return OK;

    TRY(json_read_int(fields, "per_move", 1, MAX_CLOCK_S, &clock->per_move_s));
    TRY(json_read_int(fields, "initial", 1, MAX_CLOCK_S, &clock->initial_s));
    TRY(json_read_int(fields, "increment", 0, MAX_CLOCK_S, &clock->increment_s));
    if (clock->per_move_s > 0 ? cJSON_GetArraySize(fields) > 1 : clock->initial_s == 0)
        return FAIL(ERR_BAD_REQUEST,
                    "The field \"clock\" must be either {\"per_move\": SECONDS} "
                    "or {\"initial\": SECONDS, \"increment\": SECONDS}.");
    return OK;
}

enum error game_fields_read_opening(const cJSON *body, struct terms *terms)
{
    int rule = OPENING_NONE;
    if (!cJSON_IsNull(json_field(body, "opening")))
        TRY(json_read_choice(body, "opening", opening_rule_names, OPENING_RULE_COUNT, &rule));
    terms->opening = (enum opening_rule)rule;
    return opening_check_rule(terms->opening, terms->mode);
}

enum error game_fields_read_terms(const cJSON *body, struct terms *terms)
{
    const char *mode = "ultimate";
    int opponent = OPPONENT_LINK;
    int first = MARK_X;
    int level = DEFAULT_LEVEL;
    TRY(json_read_text(body, "mode", &mode));
    TRY(json_read_choice(body, "opponent", opponent_names, OPPONENT_COUNT, &opponent));
    TRY(json_read_choice(body, "first", mark_choices, MARK_NONE, &first));
    TRY(json_read_int(body, "level", MIN_LEVEL, MAX_LEVEL, &level));

    bool rated = opponent != OPPONENT_BOT;
    TRY(json_read_bool(body, "rated", &rated));

    *terms = (struct terms){
        .first = (enum mark)first,
        .opponent = (enum opponent)opponent,
        .rated = rated && opponent != OPPONENT_LOCAL,
        .level = opponent == OPPONENT_BOT ? level : 0,
    };
    TRY(read_clock(body, &terms->clock));
    TRY(mode_parse(mode, &terms->mode));
    return game_fields_read_opening(body, terms);
}

enum error game_fields_read_moves(const cJSON *body, struct position *position)
{
    const cJSON *moves = json_field(body, "moves");
    if (!moves || cJSON_IsNull(moves))
        return OK;
    if (!cJSON_IsArray(moves))
        return FAIL(ERR_BAD_REQUEST, "The field \"moves\" must be an array of strings.");

    int number = 1;
    for (const cJSON *move = moves->child; move; move = move->next, number++) {
        if (!cJSON_IsString(move))
            return FAIL(ERR_BAD_REQUEST, "Move %d in the field \"moves\" must be a string.",
                        number);
        cell_t cell = NO_CELL;
        enum error error = position_parse_move(position, move->valuestring, &cell);
        if (error == OK)
            error = position_play(position, cell);
        if (error != OK)
            return FAIL_AT(error, PARAMS(param_number("move", number)), "Move %d: %s", number,
                           error_detail());
    }
    return OK;
}

enum error game_fields_read_start(const cJSON *body, struct terms *terms, struct cells *start)
{
    struct position position;
    position_start(&position, terms->mode, terms->first);
    TRY(game_fields_read_moves(body, &position));
    if (position.moves.count == 0)
        return OK;

    if (position.outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "Those moves end the game, so nothing is left to play.");
    if (terms->opening != OPENING_NONE)
        return FAIL(ERR_BAD_REQUEST, "A game that starts from \"moves\" has no \"opening\".");
    if (terms->opponent == OPPONENT_ANYONE)
        return FAIL(ERR_BAD_REQUEST, "A game in the lobby cannot start from \"moves\".");
    terms->start_ply = position.moves.count;
    terms->rated = false;
    *start = position.moves;
    return OK;
}

enum error game_fields_read_mark(const cJSON *body, enum mark *mark)
{
    int choice = MARK_X;
    TRY(json_read_choice(body, "mark", mark_choices, COUNT_OF(mark_choices), &choice));
    if (choice == MARK_NONE)
        choice = secret_number() % 2 == 0 ? MARK_X : MARK_O;
    *mark = (enum mark)choice;
    return OK;
}

enum error game_fields_read_move(const cJSON *body, struct action *action)
{
    *action = (struct action){.kind = ACTION_MOVE, .ply = ANY_PLY};
    TRY(json_require(body, "move"));
    TRY(json_read_text(body, "move", &action->move));

    /* A draw is the first of the offers, and the only one that can come with a move. */
    int offer = OFFER_COUNT;
    if (!cJSON_IsNull(json_field(body, "offer")))
        TRY(json_read_choice(body, "offer", offer_names, OFFER_DRAW + 1, &offer));
    action->offers_draw = offer == OFFER_DRAW;
    return json_read_int(body, "ply", 0, INT32_MAX, &action->ply);
}

enum error game_fields_read_name(const cJSON *body, const struct name_policy *policy,
                                 const char *field, struct arena *arena, const struct name **name)
{
    const char *text = NULL;
    *name = NULL;
    TRY(json_read_text(body, field, &text));
    if (!text)
        return OK;

    struct name *parsed = arena_alloc(arena, sizeof *parsed);
    *name = parsed;
    return name_policy_parse(policy, text, parsed);
}

enum error game_fields_read_labels(const cJSON *body, const struct name_policy *policy,
                                   struct arena *arena, const char *labels[static 2])
{
    const cJSON *fields;
    TRY(json_read_object(body, "labels", "x o", &fields));
    for (enum mark mark = MARK_X; fields && mark <= MARK_O; mark++) {
        if (cJSON_IsNull(json_field(fields, mark_name(mark)))) {
            labels[mark] = "";
            continue;
        }
        const struct name *name;
        TRY(game_fields_read_name(fields, policy, mark_name(mark), arena, &name));
        labels[mark] = name ? name->text : NULL;
    }
    return OK;
}

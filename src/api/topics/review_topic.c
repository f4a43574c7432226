/* A review as a topic, and the routes that ask for one, follow it, and try other moves in it. */
#include "api/json/json_read.h"
#include "api/live/polls.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/request/sharing.h"
#include "api/resources/game_fields.h"
#include "api/topics/content_tag.h"
#include "api/views/view_review.h"

enum {
    ANALYSES_IN_A_REVIEW = 5 /* for the rate limit */
};

struct trial {
    struct stored_review stored;
    int ply;
    cell_t move;
};

static enum error read_review(struct db *db, struct arena *arena, const char *id,
                              struct topic_state *state)
{
    struct stored_review *stored = arena_alloc(arena, sizeof *stored);
    TRY(reviews_find(db, id, stored));

    struct content_tag tag = {0};
    content_tag_add_number(&tag, stored->review.done);
    content_tag_add_number(&tag, stored->place);
    content_tag_format(&tag, state->tag);
    state->value = stored;
    return OK;
}

static cJSON *render_review(const struct topic_state *state, const char *origin)
{
    (void)origin;
    return view_review(state->value, state->tag);
}

const struct topic_type topic_type_review = {
    .name = "review",
    .naming = TOPIC_NAMED_BY_ID,
    .tagged = true,
    .rest_ms = 200,
    .read = read_review,
    .render = render_review,
};

static enum error follow(struct request *request, const char *id)
{
    return polls_start(request, topic_of(TOPIC_REVIEW, id), (struct poll_options){0});
}

/* GET /api/reviews/{id} */
static enum error get_review(struct request *request)
{
    if (!review_id_is_valid(request->subject))
        return reviews_not_found(request->subject);
    return follow(request, request->subject);
}

/* A game that is still being played is refused, so that no player is handed the engine's moves. */
static enum error start_from_game(struct request *request, struct review *review)
{
    const char *id = NULL;
    TRY(json_read_text(request->body, "game", &id));
    if (cJSON_GetArraySize(request->body) > 1)
        return FAIL(ERR_BAD_REQUEST, "The field \"game\" cannot come with any other.");
    struct game game;
    TRY(games_find(request->db, id, &game));
    if (game_is_open(&game))
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "unfinished",
                            "A game can be reviewed only once it is over.");
    return review_start(review, &game.position, MAX(game.terms.start_ply, game.opening.length));
}

static enum error start_from_moves(const cJSON *body, struct review *review)
{
    const char *mode_text = "ultimate";
    const char *first_text = "x";
    struct mode mode;
    enum mark first;
    TRY(json_read_text(body, "mode", &mode_text));
    TRY(json_read_text(body, "first", &first_text));
    TRY(mode_parse(mode_text, &mode));
    TRY(mark_parse("first", first_text, &first));

    struct position game;
    position_start(&game, mode, first);
    if (!json_field(body, "moves"))
        return FAIL(ERR_BAD_REQUEST, "A review needs the field \"game\" or \"moves\".");
    TRY(game_fields_read_moves(body, &game));
    int start_ply = 0;
    TRY(json_read_int(body, "start_ply", 0, game.moves.count, &start_ply));
    return review_start(review, &game, start_ply);
}

static enum error reply_so_far(struct request *request)
{
    const struct review *review = request->state;
    service_wake_reviews(request->api->service);
    return follow(request, review->id);
}

static enum error ask(struct request *request)
{
    struct review *review = request->state = arena_alloc(&request->arena, sizeof *review);
    TRY(json_field(request->body, "game") ? start_from_game(request, review)
                                          : start_from_moves(request->body, review));
    uint64_t asker[OWNER_LEVELS];
    sharing_find_owner(request, asker);
    TRY(reviews_ask(request->db, review, asker));
    return request_continue(request, ON_LOOP, reply_so_far);
}

/* POST /api/reviews */
static enum error post_review(struct request *request)
{
    TRY(request_spend(request, LIMIT_ANALYSIS, ANALYSES_IN_A_REVIEW));
    return request_continue(request, ON_DATABASE, ask);
}

static enum error judge_trial(struct request *request)
{
    const struct trial *trial = request->state;
    const struct review *review = &trial->stored.review;
    struct alternative alternative = reviewer_try(review, trial->ply, trial->move);
    return reply_json(request, HTTP_OK, view_alternative(review->game.mode, &alternative));
}

/* GET /api/reviews/{id}/alternative */
static enum error get_alternative(struct request *request)
{
    struct trial *trial = request->state = arena_alloc(&request->arena, sizeof *trial);
    const struct review *review = &trial->stored.review;
    const char *move = http_query(request->exchange, "move");
    if (!move || !http_query(request->exchange, "ply"))
        return FAIL(ERR_BAD_REQUEST, "The query needs \"ply\" and \"move\".");
    TRY(reviews_find(request->db, request->subject, &trial->stored));
    TRY(request_query_int(request, "ply", 0, review->game.moves.count - 1, &trial->ply));
    if (!review_has_move(review, trial->ply))
        return FAIL(ERR_NOT_STARTED, "The review has not come to that move yet.");

    struct position position = review->game;
    position_rewind(&position, trial->ply);
    TRY(position_parse_move(&position, move, &trial->move));
    TRY(position_play(&position, trial->move));
    return request_continue(request, ON_ANALYSIS, judge_trial);
}

static const struct route routes[] = {
    {"POST", "/api/reviews", post_review, "game mode first moves start_ply", .place = ON_LOOP},
    {"GET", "/api/reviews/{id}", get_review, .place = ON_LOOP},
    {"GET", "/api/reviews/{id}/alternative", get_alternative, .place = ON_DATABASE,
     .limit = LIMIT_ANALYSIS},
};

const struct resource resource_review_topic = {routes, COUNT_OF(routes)};

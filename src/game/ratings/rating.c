#include "game/ratings/rating.h"

#include <math.h>

#include "base/clock.h"

enum {
    INITIAL_VALUE = 1500,
    MIN_VALUE = 100,
    MAX_VALUE = 4000,
    MAX_DEVIATION = 350,
    MAX_ESTABLISHED_DEVIATION = 110,

    WEAKEST_BOT_VALUE = 600,
    BOT_LEVEL_STEP = 300,
    BOT_DEVIATION = 60,
};

static const double initial_volatility = 0.06;

/* Upsets traded back and forth would otherwise raise it, and with it the stakes, without end. */
static const double max_volatility = 0.1;

/* The paper's names: points for each unit of its scale, how fast volatility may change, and the
 * tolerance to which that change is found. */
static const double scale = 173.7178;
static const double tau = 0.5;
static const double epsilon = 0.000001;

/* What a period's games say about a player, in the paper's units. */
struct evidence {
    double variance;
    double surprise; /* the scores less the expected ones, weighted by how sure each opponent is */
};

struct rating rating_initial(void)
{
    return (struct rating){INITIAL_VALUE, MAX_DEVIATION, initial_volatility};
}

struct rating rating_of_bot(int level)
{
    return (struct rating){WEAKEST_BOT_VALUE + BOT_LEVEL_STEP * (level - 1), BOT_DEVIATION,
                           initial_volatility};
}

static double square(double x)
{
    return x * x;
}

/* Steps 3 and 4. */
static struct evidence weigh(struct rating rating, const struct rated_game *games, size_t count)
{
    double information = 0;
    double surprise = 0;
    for (size_t i = 0; i < count; i++) {
        struct rating opponent = games[i].opponent;
        double weight = 1 / sqrt(1 + 3 * square(opponent.deviation / scale / M_PI));
        double expected = 1 / (1 + exp(-weight * (rating.value - opponent.value) / scale));
        information += square(weight) * expected * (1 - expected);
        surprise += weight * (games[i].score - expected);
    }
    return (struct evidence){1 / information, surprise};
}

/* The paper's f, which is 0 where x is the logarithm of the new volatility's square. */
static double misfit(struct rating rating, struct evidence evidence, double x)
{
    double spread = square(rating.deviation / scale) + evidence.variance + exp(x);
    double improvement = evidence.variance * evidence.surprise;
    return exp(x) * (square(improvement) - spread) / (2 * square(spread)) -
           (x - log(square(rating.volatility))) / square(tau);
}

/* Step 5: brackets the root, then closes in on it by the Illinois method. */
static double next_volatility(struct rating rating, struct evidence evidence)
{
    double excess = square(evidence.variance * evidence.surprise) -
                    square(rating.deviation / scale) - evidence.variance;
    double a = log(square(rating.volatility));
    double b = excess > 0 ? log(excess) : a - tau;
    while (excess <= 0 && misfit(rating, evidence, b) < 0)
        b -= tau;

    double at_a = misfit(rating, evidence, a);
    double at_b = misfit(rating, evidence, b);
    while (fabs(b - a) > epsilon) {
        double c = a + (a - b) * at_a / (at_b - at_a);
        double at_c = misfit(rating, evidence, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

struct rating rating_after(struct rating rating, const struct rated_game *games, size_t count)
{
    struct evidence evidence = weigh(rating, games, count);
    double volatility = fmin(next_volatility(rating, evidence), max_volatility);

    /* Steps 6 to 8. */
    double doubt = square(rating.deviation / scale) + square(volatility);
    double variance = 1 / (1 / doubt + 1 / evidence.variance);
    double value = rating.value + scale * variance * evidence.surprise;
    return (struct rating){
        .value = fmin(fmax(value, MIN_VALUE), MAX_VALUE),
        .deviation = fmin(scale * sqrt(variance), MAX_DEVIATION),
        .volatility = volatility,
    };
}

/* Step 6 alone, once for each day. */
struct rating rating_after_idle(struct rating rating, int64_t idle_ms)
{
    int64_t days = idle_ms / DAY_MS;
    if (days > 0) {
        double growth = (double)days * square(scale * rating.volatility);
        rating.deviation = fmin(sqrt(square(rating.deviation) + growth), MAX_DEVIATION);
    }
    return rating;
}

int64_t rating_established_for_ms(struct rating rating)
{
    double room = square(MAX_ESTABLISHED_DEVIATION + 0.5) - square(rating.deviation);
    return (int64_t)ceil(room / square(scale * rating.volatility)) * DAY_MS;
}

int rating_shown(struct rating rating)
{
    return (int)lround(rating.value);
}

int rating_shown_deviation(struct rating rating)
{
    return (int)lround(rating.deviation);
}

bool rating_is_provisional(struct rating rating)
{
    return rating_shown_deviation(rating) > MAX_ESTABLISHED_DEVIATION;
}

#include "search/ultimate/habits.h"

/* The strongest's numbers, and those for weigh_up, were tuned in games against itself (SPSA). */
static const struct habits by_style[] = {
    [ALPHABETA_PLAIN] = {.cut_reward = 256,
                         .first_margin = 24,
                         .late_base = 8,
                         .late_per_rank = 4,
                         .late_full_depth = 6 * PLY,
                         .shortfall_per_ply = 64,
                         .most_share = 8,
                         .most_extra = 2 * PLY},
    [ALPHABETA_STEADY] = {.corrects = true,
                          .cut_reward = 256,
                          .first_margin = 24,
                          .clear_lead = 100,
                          .clear_choice_extension = PLY / 2,
                          .late_base = 8,
                          .late_per_rank = 4,
                          .late_full_depth = 6 * PLY,
                          .shortfall_per_ply = 40,
                          .most_share = 8,
                          .most_extra = 2 * PLY},
    [ALPHABETA_STRONGEST] = {.corrects = true,
                             .weighs_up = true,
                             .cut_reward = 475,
                             .first_margin = 30,
                             .clear_lead = 86,
                             .clear_choice_extension = 13,
                             .known_extension = 9,
                             .late_base = 7,
                             .late_per_rank = 6,
                             .late_full_depth = 152,
                             .shortfall_per_ply = 46,
                             .most_share = 12,
                             .most_extra = 49},
};

struct habits habits_of(enum alphabeta_style style)
{
    return by_style[style];
}

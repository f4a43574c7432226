#include "puzzle/puzzle.h"

#include <stdlib.h>

const char *theme_name(enum theme theme)
{
    static const char *const names[THEME_COUNT] = {
        [THEME_WIN_IN_ONE] = "win_in_one",
        [THEME_DOUBLE_THREAT] = "double_threat",
        [THEME_STACKED_THREATS] = "stacked_threats",
        [THEME_FORCING_RUN] = "forcing_run",
        [THEME_RUN_OF_FOURS] = "run_of_fours",
        [THEME_OPEN_FOUR] = "open_four",
        [THEME_FOUR_THREE] = "four_three",
        [THEME_FORCED_FOUL] = "forced_foul",
        [THEME_COUNTERATTACK] = "counterattack",
        [THEME_QUIET_MOVE] = "quiet_move",
        [THEME_ZUGZWANG] = "zugzwang",
        [THEME_SACRIFICE] = "sacrifice",
    };
    return names[theme];
}

void puzzle_position(const struct puzzle *puzzle, struct position *position)
{
    if (position_read(position, puzzle->mode, puzzle->first, puzzle->moves) != OK)
        abort(); /* a test reads every puzzle of the stock */
}

#include "store/tournaments/damage.h"

#include "base/log.h"
#include "store/db/db.h"

enum error damage_report(const char *tournament_id)
{
    log_warning("tournament %s cannot be read: a row makes no sense to this version",
                tournament_id);
    return FAIL_BECAUSE(ERR_INTERNAL, CAUSE_UNREADABLE,
                        "Tournament %s is damaged in the database, or needs a newer Noughts.",
                        tournament_id);
}

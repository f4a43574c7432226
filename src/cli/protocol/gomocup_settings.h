/* What a Gomocup manager says with INFO: the clocks, the rule and the memory. */
#pragma once

#include "cli/protocol/protocol.h"

/* Each is -1 until the manager gives it. */
struct gomocup_settings {
    int64_t turn_ms, match_ms, left_ms;
    int64_t rule;
    int64_t max_memory_bytes;
};

struct gomocup_settings gomocup_settings_start(void);

/* Takes what follows INFO. A key that is unknown or unreadable is ignored, as the protocol asks. */
void gomocup_settings_read(struct gomocup_settings *settings, const char *text);

/* The rule that the manager asked for, or else `usual`. Fails if the engine lacks it. */
enum error gomocup_settings_rule(const struct gomocup_settings *settings, enum rule usual,
                                 enum rule *rule);

/* The limits of the contestant's next move. Fails if the manager allows too little memory. */
enum error gomocup_settings_limits(const struct gomocup_settings *settings,
                                   const struct contestant *contestant,
                                   struct search_limits *limits);

/* The number that stands for a rule after INFO rule. */
int gomocup_rule_number(enum rule rule);

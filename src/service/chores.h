/* The thread that surveys the ladders and deletes what has expired, when it is its server's turn.
 */
#pragma once

struct chores *chores_create(const char *database_url);
void chores_destroy(struct chores *chores);

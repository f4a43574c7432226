/*
 * Runs the SQL script that pg_restore prints. A newer pg_restore cannot talk to an older server
 * itself, because it starts by setting options that the server lacks. Those are left out here.
 */
#pragma once

#include <stdio.h>

#include "base/error.h"

/*
 * Runs the script to its end, or to its first failure. The script brings its own BEGIN and COMMIT,
 * so one that is cut short changes nothing.
 */
enum error sql_script_run(const char *url, FILE *script);

/*
 * The thread that keeps tournaments going. It finds those that are due in the database, so any
 * server takes over from one that has died, and pairs them without holding up the writer.
 */
#pragma once

#include "service/writer.h"

struct pairer *pairer_create(const char *database_url, struct writer *writer);

/* Call it before the writer stops. */
void pairer_destroy(struct pairer *pairer);

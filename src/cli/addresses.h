/* Tells the operator where the site can be reached. */
#pragma once

/* On standard output. A wildcard host gets this machine's addresses. `public_url` may be NULL. */
void addresses_print(const char *host, int port, const char *public_url);

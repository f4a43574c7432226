/* For this folder: reads a request into its exchange, and notes the first limit that it breaks. */
#pragma once

#include "net/connection.h"

/* Fills in all of the request but its body. */
void request_reader_head(struct http_exchange *exchange, const char *method, const char *path);

/* Returns false when so much has come that the rest is not worth waiting for. */
bool request_reader_body(struct http_exchange *exchange, const char *bytes, size_t length);

/* The opening handshake of a WebSocket (RFC 6455, section 4), which wslay leaves to its user. */
#pragma once

#include "net/http_server.h"

/* Answers an exchange that passed websocket_check_handshake. */
void handshake_answer(struct http_exchange *exchange, struct takeover *takeover);

/* The opening handshake of a WebSocket (RFC 6455, section 4), which wslay leaves to its user. */
#pragma once

#include "net/http.h"

struct takeover;

/* Fails with ERR_BAD_REQUEST unless the exchange is a proper handshake. */
enum error handshake_check(const struct http_exchange *exchange);

/* If the request asks for a version of the protocol that we lack, has its refusal name ours. */
void handshake_explain_refusal(const struct http_exchange *exchange, struct http_reply *refusal);

/* For this folder: answers an exchange that passed the check. */
void handshake_answer(struct http_exchange *exchange, struct takeover *takeover);

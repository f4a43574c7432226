/* Setting a request's reply. Those that return an error return OK, to end a handler with. */
#pragma once

#include "api/request/request.h"
#include "base/buffer.h"

#define TYPE_JSON "application/json"
#define TYPE_TEXT "text/plain; charset=utf-8"

/* Copies the bytes. */
enum error reply_bytes(struct request *request, int status, const char *type, const char *bytes,
                       size_t length);

/* Takes the buffer's contents. */
enum error reply_buffer(struct request *request, int status, const char *type, struct buffer *body);

/* Takes `json`. */
enum error reply_json(struct request *request, int status, cJSON *json);

enum error reply_no_content(struct request *request);

/* Has a browser save the reply as a file. The name is borrowed, and must need no escaping. */
void reply_name_download(struct request *request, const char *file_name);

/* Gives an ETag to the reply that has been set. If `conditional`, one that the client has is a 304.
 */
void reply_tag(struct request *request, bool conditional);

/* For the router: replaces the reply with a problem, and sends the reply with the common headers.
 */
void reply_problem(struct request *request, const struct failure *failure);
void reply_send(struct request *request);

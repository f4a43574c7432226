/* The language of whoever sent a request, and how they choose another. */
#pragma once

#include "api/request/request.h"
#include "api/site/languages.h"

/* The language lasts as long as the request. */
enum error visitor_language(struct request *request, const struct language **language);

/* The words from which to make up a name for this visitor. They last as long as the request. */
const struct name_words *visitor_name_words(struct request *request);

/* PUT /language/{name} */
handler visitor_language_put;

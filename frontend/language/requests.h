/* An operation's `request`, and the model's `http`. */
#ifndef FRONTEND_LANGUAGE_REQUESTS_H
#define FRONTEND_LANGUAGE_REQUESTS_H

#include "frontend/language/builder.h"

/* NULL if `doc` is. */
const Request *request_read(Builder *builder, const Doc *doc, const Locals *params);

void http_section_read(Builder *builder, const Doc *section);

#endif

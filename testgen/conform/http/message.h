/* From a call to its HTTP request, and from the response to the call's result. Whatever an argument
 * holds, it stays within its own place in the request. */
#ifndef TESTGEN_CONFORM_HTTP_MESSAGE_H
#define TESTGEN_CONFORM_HTTP_MESSAGE_H

#include "base/http.h"
#include "frontend/model/model.h"

/* Its `url` is NULL if an argument is missing from the path. The user's headers are not added, but
 * the model's of the same names are left out. */
HttpRequest message_request(Arena *arena, const char *base_url, const Request *request,
                            const Doc *arguments, const StringVec *user_headers);

/* A line for a shell, in which the user's headers come from the environment. */
const char *message_as_curl(Arena *arena, const HttpRequest *request,
                            const StringVec *user_headers);

/* As JSON if it is that, else as text; a null if it is empty. */
Doc *message_body(Arena *arena, const HttpResponse *response);

/* What stands at the request's `result`, or NULL. */
Doc *message_result(Arena *arena, const Doc *place, const HttpResponse *response, Doc *body);

bool message_is_plain_text(Arena *arena, const HttpResponse *response);

/* Headers and plain text have no types: they are numbers or truth values where the operation
 * returns such. May change `result`. */
Doc *message_typed_result(Arena *arena, const Operation *operation, Doc *result,
                          bool is_plain_text);

#endif

/* How a call is made over HTTP. It is no part of what a model means: only `run --url` reads it. */
#ifndef FRONTEND_MODEL_REQUEST_H
#define FRONTEND_MODEL_REQUEST_H

#include "base/doc.h"

typedef enum { PART_ABSENT, PART_CONSTANT, PART_ARGUMENT, PART_LIST, PART_MAP } RequestPartKind;

typedef struct RequestPart RequestPart;

/* A JSON value with places for the arguments. */
struct RequestPart {
    RequestPartKind kind;
    const char *key; /* in a map */
    const Doc *constant;
    const char *param, *member; /* `member` is NULL for the whole argument */
    bool omits_null;
    VEC(RequestPart) parts;
};

typedef struct {
    const char *method;
    RequestPart path;           /* a list: pieces of text, and arguments */
    RequestPart query, headers; /* maps */
    RequestPart body;
    bool is_form;
    IndexVec statuses; /* that accept the call; if there are none, any of 200..299 */
    const Doc *result; /* where it stands in the response, or a mapping of such; NULL: the body */
} Request;

#define REQUEST_HEADER_PREFIX "header " /* of a result that stands in a header */

#endif

/* An endpoint as an operation: its parameters and its request, whatever it does. */
#ifndef FRONTEND_IMPORT_OPENAPI_CALLS_H
#define FRONTEND_IMPORT_OPENAPI_CALLS_H

#include "frontend/import/openapi/resources.h"

typedef struct {
    Draft *draft;
    const Resources *resources;
    const Endpoint *endpoint;
    const Resource *resource; /* whose endpoint it is, or NULL */
    const char *unknown_id;   /* stands in the path for the resource, if it is not NULL */
    const char *only;         /* the one property to send, or NULL for all */
    bool is_stale;            /* the resource in the path has been deleted */

    /* What operation_begin() makes. */
    Declaration *operation;
    Doc *request;
    Doc *
        varied; /* the properties of the body that are members of its parameter, with their types */
    bool has_unknown_parameter;
} Calling;

/* Declares the operation, with `request`, `params`, and as `pre` the links between those. */
void operation_begin(Calling *calling, const char *name);

/* The type of a property that the endpoint's body varies; else NULL. */
Doc *type_in_body(Draft *draft, const Resource *resource, const Property *property);

/* The expression for what is sent as a property that is varied. */
const char *sent_value(const Calling *calling, const char *property);

bool has_object_parameter(const Calling *calling, const Resource *resource);

/* Whether the query can ask for the first page, and for how many it may hold. */
bool is_paging_name(Arena *arena, const char *name);

#endif

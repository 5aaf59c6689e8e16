/* The kinds of things that an API lets its clients create, with the endpoints of each.
 *
 * A resource has a POST to a collection, such as /posts, and then a way to find what that made:
 * endpoints at /posts/{id}, or a GET of the collection. Paths are compared by their shape, in
 * which plurals and the verbs of /posts/add and /posts/delete/{id} make no difference. */
#ifndef FRONTEND_IMPORT_OPENAPI_RESOURCES_H
#define FRONTEND_IMPORT_OPENAPI_RESOURCES_H

#include "frontend/import/openapi/draft.h"

typedef enum {
    ROLE_CREATE,
    ROLE_LIST,
    ROLE_READ,
    ROLE_REPLACE,
    ROLE_PATCH,
    ROLE_DELETE,
    ROLE_COUNT
} Role;

typedef struct Resource Resource;

/* A property of the request that creates a resource. */
typedef struct {
    const char *name;
    SchemaKind kind;
    Doc *type;
} Attribute;

typedef struct {
    const Resource *target;
    const char *property; /* that holds the target's id, or NULL if only the path does */
} Link;

struct Resource {
    const char *shape, *noun;
    const Endpoint *endpoints[ROLE_COUNT]; /* NULL where there is none */
    const char *id;                        /* the property that names one */
    bool is_id_guessed;
    bool is_named_by_client;
    Declaration *class;
    const char *variable;
    VEC(Attribute) attributes;
    VEC(Link) links; /* to resources that come earlier, so that all can be created */
};

typedef VEC(Resource *) Resources;

Resources resources_find(Draft *draft);

/* For each parameter in the endpoint's path, the resource that it names, or NULL. */
Resources resources_in_path(Arena *arena, const Resources *all, const Endpoint *endpoint);

/* The path's next parameter, or NULL; `*path` moves past it. */
const char *path_next_parameter(Arena *arena, const char **path);

const Attribute *resource_attribute(const Resource *resource, const char *name);

/* Where a response has the resource, or the list of them. */
typedef struct {
    bool is_found;
    const char *place; /* of the envelope's key; NULL for the whole body */
    Schema schema;     /* of one; without properties if the file does not say */
} Payload;

Payload payload_of(Api *api, const Resource *resource, Role role);

/* The property that looks like the resource's id, or NULL. */
const char *resource_id_among(Arena *arena, const Resource *resource, const Properties *properties);

/* Whether a property or a parameter is named like an id. */
bool is_id_name(Arena *arena, const char *name);

#endif

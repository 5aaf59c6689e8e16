/* An OpenAPI file, with the differences between its versions and its references resolved. Real
 * files are seldom valid, so whatever has the wrong shape counts as absent. */
#ifndef FRONTEND_IMPORT_OPENAPI_API_H
#define FRONTEND_IMPORT_OPENAPI_API_H

#include "base/doc_read.h"
#include "base/intern.h"

enum {
    OPENAPI_MAX_ENDPOINTS = 5000,
    OPENAPI_MAX_FILES = 1000,
    OPENAPI_MAX_LINKS = 100, /* references and alternatives followed for one schema */
};

typedef struct {
    const char *name;
    const Doc *schema;
    bool is_required;
} Property;

typedef VEC(Property) Properties;

typedef enum {
    SCHEMA_ANY,
    SCHEMA_BOOLEAN,
    SCHEMA_INTEGER,
    SCHEMA_NUMBER,
    SCHEMA_STRING,
    SCHEMA_ARRAY,
    SCHEMA_OBJECT,
} SchemaKind;

/* With all that it refers to merged in; of alternatives, the first. */
typedef struct {
    SchemaKind kind;
    Doc *keywords;
    Properties properties;
    bool lists_required;
} Schema;

typedef struct {
    const char *method; /* in capitals */
    const char *path;
    const char *id; /* its operationId, if a name can be made of that */
    Properties path_params, query_params, header_params;
    const Doc *body; /* a schema, or NULL */
    bool is_form;
    const char *odd_media; /* that of a body which is neither JSON nor a form */
    const Doc *responses;
    StringVec successes; /* statuses */
    const Doc *reply;    /* the schema of a success, or NULL */
    bool gives_location;
} Endpoint;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const Doc *root;
    const char *base_path;
    VEC(Endpoint) endpoints;
    Interner listed_values; /* of every enum */
    Interner paths;         /* of the files that have been read */
    VEC(const Doc *) files;
} Api;

/* NULL after reporting. */
Api *api_read(Arena *arena, const Source *source, Diagnostics *diag);

/* What a mapping with `$ref` stands for, in this file or one beside it; else the node itself. NULL,
 * with a warning, if that is not to be found. Nothing is ever downloaded. */
const Doc *api_resolve(Api *api, const Doc *doc);

Schema schema_of(Api *api, const Doc *doc);
const char *schema_text(const Schema *schema, const char *keyword);
bool schema_says(const Schema *schema, const char *keyword); /* whether it is `true` */
const Property *property_named(const Properties *properties, const char *name);

#endif

/* What tests send for the properties of a schema. A property whose value a server should keep as
 * it is gets a type, and is varied. Any other gets one plausible value: a password, a time, which
 * servers respell, or what no type of ours describes. */
#ifndef FRONTEND_IMPORT_OPENAPI_FIELDS_H
#define FRONTEND_IMPORT_OPENAPI_FIELDS_H

#include "frontend/import/openapi/draft.h"

enum {
    OPENAPI_MAX_DEPTH = 4,   /* of nested values that are sent */
    OPENAPI_MAX_PARTS = 200, /* of one such value */
};

/* In the model language, or NULL. Named types that it needs are declared. */
Doc *type_for_property(Draft *draft, const Property *property);

/* For text that names an object in a path. */
Doc *type_for_key(Draft *draft, const Property *property);

/* JSON. */
Doc *value_for_property(Draft *draft, const Property *property);

/* As a request spells a constant. */
Doc *constant_in_request(Draft *draft, const Doc *value);

/* Whether the name has the word among its own, as "userEmail" has "email". */
bool name_has_word(Arena *arena, const char *name, const char *const *words);

#endif

/* A model to start from, made of an OpenAPI file (Swagger 2, OpenAPI 3.0 and 3.1).
 *
 * Such a file tells the form of each request, but not what it does. So this is no Reader: it writes
 * a text for its user to go on with, and says there what it has guessed. api.h lists the endpoints,
 * fields.h makes types of their schemas, resources.h finds those that create, read, update and
 * delete one kind of thing, and contracts.h says what each does. */
#ifndef FRONTEND_IMPORT_OPENAPI_OPENAPI_H
#define FRONTEND_IMPORT_OPENAPI_OPENAPI_H

#include "base/diag.h"

/* Appends YAML in the model language. False after reporting. */
bool openapi_write_model(Text *out, const Source *source, Diagnostics *diag);

#endif

/* The class of a resource, and what each of its endpoints does. A response is compared in all that
 * was sent and that its schema promises back. What a file cannot tell is never tested, such as what
 * becomes of the comments of a deleted post. */
#ifndef FRONTEND_IMPORT_OPENAPI_CONTRACTS_H
#define FRONTEND_IMPORT_OPENAPI_CONTRACTS_H

#include "frontend/import/openapi/resources.h"

void contracts_write(Draft *draft, const Resources *resources);

#endif

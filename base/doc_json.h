/* Documents as JSON, through Jansson. */
#ifndef BASE_DOC_JSON_H
#define BASE_DOC_JSON_H

#include "base/diag.h"
#include "base/doc.h"

typedef enum { JSON_ONE_LINE, JSON_INDENTED } JsonLayout;

/* A duplicate key is an error. */
Doc *doc_from_json(Arena *arena, const Source *source, Diagnostics *diag);

/* No line end follows. Stray bytes in strings are replaced; a real that is not finite is null. */
void doc_to_json(Text *out, const Doc *doc, JsonLayout layout);
const char *doc_json_string(Arena *arena, const Doc *doc); /* on one line */

#endif

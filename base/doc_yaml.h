/* Documents as YAML, through libyaml. Scalars are typed by whoever reads them (doc_read.h), never
 * by YAML's guesses: each is a DOC_STRING, except that a value left empty is a DOC_NULL. */
#ifndef BASE_DOC_YAML_H
#define BASE_DOC_YAML_H

#include "base/diag.h"
#include "base/doc.h"

enum {
    YAML_MAX_DEPTH = 200,
    YAML_MAX_ALIASED_NODES = 1000000, /* what all aliases together stand for */
};

/* One document, with aliases and merge keys resolved; an alias shares its anchor's nodes. An empty
 * file, a duplicate key and a tag are errors. */
Doc *doc_from_yaml(Arena *arena, const Source *source, Diagnostics *diag);

/* The same, but after reporting a duplicate key or a tag it gives what was probably meant, so that
 * the caller can look for more errors. */
Doc *doc_from_yaml_mended(Arena *arena, const Source *source, Diagnostics *diag);

/* Short collections go on one line. A line end follows. */
void doc_to_yaml(Text *out, const Doc *doc);

#endif

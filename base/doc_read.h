/* Reading a document by a schema. Every function accepts NULL, for a key that is absent, and says
 * nothing about it. `what` names the node in messages: "an operation", "'max'". */
#ifndef BASE_DOC_READ_H
#define BASE_DOC_READ_H

#include "base/diag.h"
#include "base/doc.h"

/* Lists of words end with NULL: WORDS("type", "initial"). */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
Index words_find(const char *const *words, const char *word);
void words_suggest(Diagnostics *diag, const char *word, const char *const *words);

/* A scalar of any kind as it would be written; NULL for a list or a map. */
const char *doc_text(const Doc *doc);

/* Absent, left empty, `null` or `~`. */
bool doc_is_blank(const Doc *doc);

/* "a mapping", "a list", "a single value" or "nothing". */
const char *doc_kind_name(const Doc *doc);

/* For where one item may stand for a list of one. */
size_t doc_listed_count(const Doc *doc);
const Doc *doc_listed(const Doc *doc, size_t index);

/* False after reporting another kind of node. A blank one passes, as an empty mapping. */
bool doc_expect_map(Diagnostics *diag, const Doc *doc, const char *what);

/* The same, and also false after reporting each key that is not one of `keys`. */
bool doc_check_keys(Diagnostics *diag, const Doc *doc, const char *what, const char *const *keys);

/* doc_get, but reports a key that is missing. */
const Doc *doc_require(Diagnostics *diag, const Doc *map, const char *key, const char *what);

/* These give `fallback` (or NULL) for a node that is absent, or after reporting a wrong one. */
const char *doc_read_text(Diagnostics *diag, const Doc *doc, const char *what);
StringVec doc_read_texts(Diagnostics *diag, const Doc *doc, const char *what); /* one, or a list */
bool doc_read_bool(Diagnostics *diag, const Doc *doc, bool fallback);
int64_t doc_read_integer(Diagnostics *diag, const Doc *doc, int64_t least, int64_t most,
                         int64_t fallback);
double doc_read_real(Diagnostics *diag, const Doc *doc, double least, double most, double fallback);
Index doc_read_choice(Diagnostics *diag, const Doc *doc, const char *what,
                      const char *const *choices, Index fallback);

#endif

/* A document: the tree that JSON and YAML are read into and written from. Maps keep their order,
 * and every node can carry the place where it stood. */
#ifndef BASE_DOC_H
#define BASE_DOC_H

#include "base/source.h"
#include "base/vec.h"

#include <stdbool.h>

typedef enum { DOC_NULL, DOC_BOOL, DOC_INTEGER, DOC_REAL, DOC_STRING, DOC_LIST, DOC_MAP } DocKind;

typedef struct Doc Doc;

typedef struct {
    const char *key; /* NULL in a list */
    Position key_position;
    Doc *value;
} DocEntry;

struct Doc {
    DocKind kind;
    bool verbatim;   /* a string that stands letter for letter at `position` */
    bool is_guessed; /* by whoever made it: it does not stand in the source at all */
    Position position;
    Arena *arena;
    union {
        bool truth;
        int64_t integer;
        double real;
        struct {
            const char *string;
            const char *written; /* if not verbatim: the source's text at `position`, or NULL */
            const struct Syntax *syntax; /* the tree that an expression was printed from, or NULL */
        };
        VEC(DocEntry) entries; /* of a list or a map */
    };
};

/* Strings and keys are not copied. doc_string(arena, NULL) is a null. */
Doc *doc_null(Arena *arena);
Doc *doc_bool(Arena *arena, bool truth);
Doc *doc_integer(Arena *arena, int64_t integer);
Doc *doc_real(Arena *arena, double real);
Doc *doc_string(Arena *arena, const char *string);
Doc *doc_list(Arena *arena);
Doc *doc_map(Arena *arena);
Doc *doc_strings(Arena *arena, const StringVec *strings);

/* Sets the position and returns the node. */
Doc *doc_at(Doc *doc, Position position);

/* These append, and return `value`. The key must be new to the map. */
Doc *doc_push(Doc *list, Doc *value);
Doc *doc_put(Doc *map, const char *key, Doc *value);
Doc *doc_put_bool(Doc *map, const char *key, bool truth);
Doc *doc_put_integer(Doc *map, const char *key, int64_t integer);
Doc *doc_put_count(Doc *map, const char *key, uint64_t count);
Doc *doc_put_real(Doc *map, const char *key, double real);
Doc *doc_put_string(Doc *map, const char *key, const char *string);
Doc *doc_put_list(Doc *map, const char *key);
Doc *doc_put_map(Doc *map, const char *key);

/* For a list or a map that is left out when it has nothing. */
void doc_put_unless_empty(Doc *map, const char *key, Doc *value);

/* These accept any node, and NULL: what is not there is 0 or NULL. doc_get searches linearly. */
size_t doc_count(const Doc *doc);
Doc *doc_item(const Doc *doc, size_t index);
Doc *doc_get(const Doc *map, const char *key);
const char *doc_get_string(const Doc *map, const char *key);
int64_t doc_get_integer(const Doc *map, const char *key); /* 0 if there is none */

/* The same values in the same order, wherever they stood. Either may be NULL. */
bool doc_equal(const Doc *a, const Doc *b);

#endif

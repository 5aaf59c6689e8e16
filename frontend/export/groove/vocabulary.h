/* What a model's things are in GROOVE's graphs.
 *
 *   an object              a node of its class's type, with an edge for each attribute and link
 *   a plain variable       an edge from the one node of `variables_type`; so is a supply of stale
 * names an indexed variable    a Table: a node for each cell; so is a function a set of data values
 * a GrooveDomain: edges from the one node of `domains_type`, for a rule to choose from, as GROOVE
 * cannot make up a value null                   no edge */
#ifndef FRONTEND_EXPORT_GROOVE_VOCABULARY_H
#define FRONTEND_EXPORT_GROOVE_VOCABULARY_H

#include "base/diag.h"
#include "frontend/export/groove/gxl.h"
#include "frontend/model/model.h"

enum { GROOVE_MAX_VALUES = 10000 }; /* of a domain, or cells of a table */

#define LABEL_VALUE "value"

typedef struct {
    const char *type; /* of its nodes; NULL for a plain variable */
    const Locals *params;
    const Type *value_type;
    StringVec index_labels;
    const char *value_label;
    bool is_used;
} Table;

typedef struct {
    const char *label;
    GxlSort sort;
    Values values;
} GrooveDomain;

typedef struct {
    Arena *arena;
    const Model *model;
    Diagnostics *diag;
    const char *variables_type, *domains_type;
    const char **class_types, **field_labels, **stale_labels;
    Table *variables, *functions;
    VEC(GrooveDomain) domains;
    Interner domain_keys, domain_labels;
    bool needs_big_integers; /* GROOVE's default ones have 32 bits */
} GrooveVocabulary;

/* Reports the declarations that GROOVE has nothing for. */
GrooveVocabulary *vocabulary_new(Arena *arena, const Model *model, Diagnostics *diag);

/* `what` is such as "the sequence 's'". */
void vocabulary_refuse(GrooveVocabulary *vocabulary, Position at, const char *what);

/* Refuses a type that has no sort, as that of `name`. */
bool vocabulary_accepts(GrooveVocabulary *vocabulary, const Type *type, const char *name,
                        Position at);

/* Marks the table as used, unless it refuses it. */
bool vocabulary_use_table(GrooveVocabulary *vocabulary, Table *table, const char *name,
                          Position at);

/* The label of the domain with these values, null aside; a new one is called after `name`. */
const char *vocabulary_domain(GrooveVocabulary *vocabulary, const char *name, GxlSort sort,
                              const Values *values);

/* The node of a value that is not null. */
GxlNode *vocabulary_constant(GrooveVocabulary *vocabulary, GxlGraph *graph, Value value);

GxlSort sort_of_type(const Type *type);

/* The name as an identifier of GROOVE's that is not yet taken. */
const char *fresh_identifier(Arena *arena, Interner *taken, const char *name);

#endif

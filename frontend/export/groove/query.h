/* Expressions and patterns as parts of a rule's left-hand side. Everything is added to a level, and
 * narrows its matches without multiplying them; only query_introduce() does that.
 *
 * GROOVE has neither null nor laziness. So a value that is null, or faults, makes the level fail to
 * match, and what is not always evaluated gets a level of its own: `a or b` is "no match of
 * (not a) and (not b)". */
#ifndef FRONTEND_EXPORT_GROOVE_QUERY_H
#define FRONTEND_EXPORT_GROOVE_QUERY_H

#include "frontend/export/groove/vocabulary.h"

/* A rule that is being drawn. */
typedef struct {
    Arena *arena;
    GrooveVocabulary *vocabulary;
    const Model *model;
    Store *store;
    GxlGraph *graph;
    GxlNode **bound; /* by the number of a local; NULL for a parameter that is null */
    GxlNode *variables, *domains;
} RuleQuery;

/* Where the value of a field or a variable hangs. */
typedef struct {
    GxlNode *holder;
    const char *label;
    const Type *type;
    Position position; /* of a change to it */
} Place;

RuleQuery query_new(Arena *arena, GrooveVocabulary *vocabulary, const char *name,
                    const char *action_role);

/* query.c: nodes. */
GxlLevel *query_level(RuleQuery *query, GxlLevel *parent, LevelKind kind);
GxlNode *query_constant(RuleQuery *query, Value value);
GxlNode *query_node(RuleQuery *query, GxlLevel *level,
                    const Type *type); /* any value of the type */
GxlNode *query_object(RuleQuery *query, GxlLevel *level, Index class);
GxlNode *query_variables(RuleQuery *query);
void query_edge(RuleQuery *query, GxlLevel *level, GxlNode *from, const char *label, GxlNode *to);
void query_fail(RuleQuery *query, GxlLevel *level);

/* The object as one of that class; the level fails if it is not. */
GxlNode *query_as_class(RuleQuery *query, GxlLevel *level, GxlNode *object, Index class);

/* Limits a data node to these values; `name` is for their domain. */
void query_choose(RuleQuery *query, GxlLevel *level, GxlNode *node, const char *name,
                  const Values *values);

/* Binds the local to each object of its class, or each value of its type. */
GxlNode *query_introduce(RuleQuery *query, GxlLevel *level, const Local *local);

/* The result of one of GROOVE's operators; `right` may be NULL. query_test() wants it true. */
GxlNode *query_apply(RuleQuery *query, GxlLevel *level, const char *name, GxlNode *left,
                     GxlNode *right, GxlSort result);
void query_test(RuleQuery *query, GxlLevel *level, const char *name, GxlNode *left, GxlNode *right);

/* A new node that matches the same object or value. */
GxlNode *query_twin(RuleQuery *query, GxlLevel *level, GxlNode *node);

/* A new LEVEL_COUNT, with `most` matches at most. */
GxlLevel *query_count(RuleQuery *query, GxlLevel *parent, size_t most, GxlNode **count);

/* term.c: values. */
GxlNode *query_value(RuleQuery *query, GxlLevel *level, const Expr *expr);
Place query_place(RuleQuery *query, GxlLevel *level, const Expr *read);
GxlNode *query_read(RuleQuery *query, GxlLevel *level, Place place);
bool query_is_null(const RuleQuery *query, const Expr *expr);
bool query_is_stored(const Expr *expr); /* it is looked up, not computed */

/* Whether it always has a value, which GROOVE's operators alone can compute. */
bool query_is_plain(const RuleQuery *query, const Expr *expr);

/* query_value() evaluates both branches of an `if`. Where that will not do, this gives the
 * condition and the whole expression with either branch. */
typedef struct {
    const Expr *condition, *then, *otherwise;
} QueryBranches;

bool query_split(RuleQuery *query, const Expr *expr, QueryBranches *branches);

/* condition.c: the level matches only where the condition has that truth value. */
void query_require(RuleQuery *query, GxlLevel *level, const Expr *condition, bool truth);

/* Introduces the pattern's objects, and requires its clauses. */
void query_match(RuleQuery *query, GxlLevel *level, const Pattern *pattern);

/* Introduces a fold's local as each element of its source that passes its filter. */
void query_elements(RuleQuery *query, GxlLevel *level, const Expr *fold);
void query_member(RuleQuery *query, GxlLevel *level, GxlNode *object, const Expr *set);

/* That the value is of the type, as a condition. */
const Expr *query_within(RuleQuery *query, const Expr *value, const Type *type);

#endif

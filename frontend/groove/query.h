/* Expressions and patterns as parts of a rule's left-hand side. Everything is added to a level, and
 * narrows its matches without multiplying them; only query_introduce() does that.
 *
 * GROOVE has neither null nor laziness. So a value that is null, or faults, makes the level fail to
 * match, and what is not always evaluated gets a level of its own: `a or b` is "no match of
 * (not a) and (not b)". */
#ifndef FRONTEND_GROOVE_QUERY_H
#define FRONTEND_GROOVE_QUERY_H

#include "frontend/groove/vocabulary.h"

/* A rule that is being drawn. */
typedef struct {
    Arena *arena;
    Vocabulary *vocabulary;
    const Model *model;
    Store *store;
    GxlGraph *graph;
    GxlNode **bound; /* by the number of a local; NULL for a parameter that is null */
    GxlNode *variables, *domains;
} Query;

/* Where the value of a field or a variable hangs. */
typedef struct {
    GxlNode *holder;
    const char *label;
    const Type *type;
    Position position; /* of a change to it */
} Place;

Query query_new(Arena *arena, Vocabulary *vocabulary, const char *name, const char *action_role);

/* query.c: nodes. */
Level *query_level(Query *query, Level *parent, LevelKind kind);
GxlNode *query_constant(Query *query, Value value);
GxlNode *query_node(Query *query, Level *level, const Type *type); /* any value of the type */
GxlNode *query_object(Query *query, Level *level, Index class);
GxlNode *query_variables(Query *query);
void query_edge(Query *query, Level *level, GxlNode *from, const char *label, GxlNode *to);
void query_fail(Query *query, Level *level);

/* The object as one of that class; the level fails if it is not. */
GxlNode *query_as_class(Query *query, Level *level, GxlNode *object, Index class);

/* Limits a data node to these values; `name` is for their domain. */
void query_choose(Query *query, Level *level, GxlNode *node, const char *name,
                  const Values *values);

/* Binds the local to each object of its class, or each value of its type. */
GxlNode *query_introduce(Query *query, Level *level, const Local *local);

/* The result of one of GROOVE's operators; `right` may be NULL. query_test() wants it true. */
GxlNode *query_apply(Query *query, Level *level, const char *name, GxlNode *left, GxlNode *right,
                     Sort result);
void query_test(Query *query, Level *level, const char *name, GxlNode *left, GxlNode *right);

/* A new node that matches the same object or value. */
GxlNode *query_twin(Query *query, Level *level, GxlNode *node);

/* A new LEVEL_COUNT, with `most` matches at most. */
Level *query_count(Query *query, Level *parent, size_t most, GxlNode **count);

/* term.c: values. */
GxlNode *query_value(Query *query, Level *level, const Expr *expr);
Place query_place(Query *query, Level *level, const Expr *read);
GxlNode *query_read(Query *query, Level *level, Place place);
bool query_is_null(const Query *query, const Expr *expr);
bool query_is_stored(const Expr *expr); /* it is looked up, not computed */

/* Whether it always has a value, which GROOVE's operators alone can compute. */
bool query_is_plain(const Query *query, const Expr *expr);

/* query_value() evaluates both branches of an `if`. Where that will not do, this gives the
 * condition and the whole expression with either branch. */
typedef struct {
    const Expr *condition, *then, *otherwise;
} Branches;

bool query_split(Query *query, const Expr *expr, Branches *branches);

/* condition.c: the level matches only where the condition has that truth value. */
void query_require(Query *query, Level *level, const Expr *condition, bool truth);

/* Introduces the pattern's objects, and requires its clauses. */
void query_match(Query *query, Level *level, const Pattern *pattern);

/* Introduces a fold's local as each element of its source that passes its filter. */
void query_elements(Query *query, Level *level, const Expr *fold);
void query_member(Query *query, Level *level, GxlNode *object, const Expr *set);

/* That the value is of the type, as a condition. */
const Expr *query_within(Query *query, const Expr *value, const Type *type);

#endif

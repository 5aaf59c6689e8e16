/* Relaxing conditions to the queries and rules of a program. */
#ifndef SEARCH_GROUND_RELAX_H
#define SEARCH_GROUND_RELAX_H

#include "search/ground/program.h"

GroundRelation *relax_new_relation(Program *program, size_t arity);

/* The relation applied to the variables. */
Constraint relax_atom(Program *program, GroundRelation *relation, const IndexVec *variables);

/* Covers the bindings of `wanted` under which the condition, or its negation, can hold. */
Query *relax_query(Program *program, const PddlVariables *variables,
                   const NormalCondition *condition, bool negated, const IndexVec *wanted);

void relax_require(Program *program, Query *query, Constraint constraint);
void relax_define(Program *program, GroundRelation *relation, Query *body);

/* Takes from the defined relations the columns that could only be filled by running through large
 * types. Call it once, when all queries are made. */
void relax_drop_loose_columns(Program *program);

Join *relax_join(Program *program, const Query *query, Alternative *alternative);

#endif

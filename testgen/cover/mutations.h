/* The mutations that can be made in each part of a model. Every result is a changed copy
 * of the part. */
#ifndef TESTGEN_COVER_MUTATIONS_H
#define TESTGEN_COVER_MUTATIONS_H

#include "testgen/cover/target.h"

typedef struct {
    const char *words; /* "tries < 2 becomes tries <= 2" */
    Position position;
    const Expr *matters; /* holds, where the part is used, if the mutation changes what it does */
    bool is_confusion;   /* one of the many mistakes in data, which only that criterion makes */
} Mutation;

typedef struct {
    Mutation mutation;
    union {
        const Expr *expr;
        Assignments assignments;
        Results results;
        Rule rule;
        Block block;
    };
} MutatedPart;

typedef VEC(MutatedPart) Mutations;

Mutations mutations_in_expr(const Targets *all, const Expr *expr);
Mutations mutations_in_assignments(const Targets *all, Assignments assignments);
Mutations mutations_in_results(const Targets *all, Results results);
Mutations mutations_in_effects(const Targets *all, const Rule *rule); /* not in its own match */
Mutations mutations_in_block(const Targets *all, Block block);

/* Each hidden variable ends with each of its telling values, whatever else is assigned. */
Mutations mutations_of_stray_assignments(const Targets *all, Assignments assignments, Position at);

Rule rule_with_clause(Arena *arena, Rule rule, size_t clause, const Expr *condition);

#endif

/* The slips that can be made in each part of a model. Every result is a changed copy
 * of the part. */
#ifndef TESTGEN_COVER_SLIPS_H
#define TESTGEN_COVER_SLIPS_H

#include "testgen/cover/objective.h"

typedef struct {
    const char *words; /* "tries < 2 becomes tries <= 2" */
    Position position;
    const Expr *matters; /* holds, where the part is used, if the slip changes what it does */
    bool is_confusion;   /* one of the many mistakes in data, which only that criterion makes */
} Slip;

typedef struct {
    Slip slip;
    union {
        const Expr *expr;
        Assignments assignments;
        Results results;
        Rule rule;
        Block block;
    };
} Slipped;

typedef VEC(Slipped) Slips;

Slips slips_in_expr(const Objectives *all, const Expr *expr);
Slips slips_in_assignments(const Objectives *all, Assignments assignments);
Slips slips_in_results(const Objectives *all, Results results);
Slips slips_in_effects(const Objectives *all, const Rule *rule); /* not in its own match */
Slips slips_in_block(const Objectives *all, Block block);

/* Each hidden variable ends with each of its telling values, whatever else is assigned. */
Slips slips_of_stray_assignments(const Objectives *all, Assignments assignments, Position at);

Rule rule_with_clause(Arena *arena, Rule rule, size_t clause, const Expr *condition);

#endif

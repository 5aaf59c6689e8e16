/* The coverage criteria. Each adds its objectives; docs/coverage.md says which. */
#ifndef TESTGEN_COVER_CRITERIA_H
#define TESTGEN_COVER_CRITERIA_H

#include "base/diag.h"
#include "testgen/cover/objective.h"

typedef enum {
    USE_ON_REQUEST,
    USE_BY_DEFAULT,
    /* Its targets are only those that a short search finds a test for. It makes many short tests,
     * so it is no default for tours. */
    USE_OPPORTUNELY,
} CriterionUse;

typedef struct {
    const char *name;
    void (*derive)(Objectives *all);
    CriterionUse use;
} Criterion;

typedef VEC(const Criterion *) Criteria;

/* From names between commas, among which may be "default", "all" and "none". The result is in a
 * fixed order, those first that give a test the most telling name. None after an error. */
Criteria criteria_named(Arena *arena, const char *list, bool is_for_tours, Diagnostics *diag);

Objectives criteria_derive(Arena *arena, const Model *model, Criteria criteria, uint64_t seed,
                           Budget *budget);

void cover_operations(Objectives *all);
void cover_goals(Objectives *all);
void cover_transitions(Objectives *all);
void cover_states(Objectives *all);
void cover_tags(Objectives *all);
void cover_clauses(Objectives *all);
void cover_refusals(Objectives *all);
void cover_multiobjects(Objectives *all);
void cover_boundaries(Objectives *all);
void cover_effects(Objectives *all);
void cover_pairwise(Objectives *all);
void cover_transition_pairs(Objectives *all);
void cover_operation_pairs(Objectives *all);
void cover_variety(Objectives *all);
void cover_scenarios(Objectives *all);
void cover_mutants(Objectives *all); /* and, when opportunistic, the confusions */

#endif

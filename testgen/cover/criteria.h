/* The coverage criteria. Each adds its targets; docs/coverage.md says which. */
#ifndef TESTGEN_COVER_CRITERIA_H
#define TESTGEN_COVER_CRITERIA_H

#include "base/diag.h"
#include "testgen/cover/target.h"

typedef enum {
    USE_ON_REQUEST,
    USE_BY_DEFAULT,
    /* Its targets are only those that a short search finds a test for. It makes many short tests,
     * so it is no default for tours. */
    USE_OPPORTUNELY,
    /* It is not among `all`, and derives no targets, but adds tests of its own kind. */
    USE_BY_NAME,
} CriterionUse;

typedef struct {
    const char *name;
    void (*derive)(Targets *all); /* NULL if its targets come from the finished tests */
    CriterionUse use;
} Criterion;

typedef VEC(const Criterion *) Criteria;

/* From names between commas, among which may be "default", "all" and "none". The result is in a
 * fixed order, those first that give a test the most telling name. None after an error. */
Criteria criteria_named(Arena *arena, const char *list, bool is_for_tours, Diagnostics *diag);

bool criteria_have(Criteria criteria, const char *name);

Targets criteria_derive(Arena *arena, const Model *model, Criteria criteria, uint64_t seed,
                        ReachGraph *graph, Budget *budget);

void cover_operations(Targets *all);
void cover_goals(Targets *all);
void cover_transitions(Targets *all);
void cover_states(Targets *all);
void cover_tags(Targets *all);
void cover_clauses(Targets *all);
void cover_refusals(Targets *all);
void cover_multiobjects(Targets *all);
void cover_boundaries(Targets *all);
void cover_effects(Targets *all);
void cover_pairwise(Targets *all);
void cover_transition_pairs(Targets *all);
void cover_operation_pairs(Targets *all);
void cover_variety(Targets *all);
void cover_rereads(Targets *all);
void cover_scenarios(Targets *all);
void cover_mutants(Targets *all); /* and, when opportunistic, the confusions */

#endif

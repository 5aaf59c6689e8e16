/* What can be said about a model by itself. The reachable states are explored, cheapest first, so
 * each finding comes with a shortest way to it. Where they are too many, the other engines are
 * asked about faults, invariants and the operations that are still open. */
#ifndef TESTGEN_CHECK_CHECK_H
#define TESTGEN_CHECK_CHECK_H

#include "testgen/reach/reach.h"

typedef enum {
    FINDING_FAULT,
    FINDING_BROKEN_INVARIANT,
    /* The rest are warnings. */
    FINDING_AMBIGUOUS,
    FINDING_OVERLAP,
    FINDING_GAP, /* between the cases of an operation */
    FINDING_DEAD_END,
    FINDING_TIME_LOCK,
    FINDING_ENDLESS, /* steps of the system's own */
    FINDING_NEVER_CALLABLE,
    FINDING_UNREACHABLE, /* a case, state, transition or goal */
} FindingKind;

typedef struct {
    FindingKind kind;
    const char *name; /* of what it is about, or NULL */
    Position position;
    const char *message;
    bool has_way, is_shortest;
    Steps way;        /* from the initial state */
    const Call *call; /* that shows it at the end of the way, or NULL */
} Finding;

typedef struct {
    const Model *model;
    Outcome reset;
    VEC(Finding) findings; /* by kind */
    size_t explored;       /* states */
    bool is_complete;      /* they are all that can be reached */
    bool is_sampled;       /* but only with boundary values of some parameter */
    Limit limit;           /* else what ended the exploration */
    StringVec holding;     /* the invariants that are proved */
    StringVec open_invariants, open_operations;
} Check;

/* The exploration and the engines may each do `work`. `diag` gets only the engines' failures. */
Check check_model(Arena *arena, const Model *model, uint64_t work, Budget *budget,
                  Diagnostics *diag);

static inline bool finding_is_error(const Finding *finding)
{
    return finding->kind <= FINDING_BROKEN_INVARIANT;
}

/* "broken-invariant". */
const char *finding_kind_name(FindingKind kind);

#endif

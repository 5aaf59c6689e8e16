/* How much of the domain the plans of a run exercise, and cases that would exercise more. */
#ifndef MTCORE_CAMPAIGN_COVERAGE_H
#define MTCORE_CAMPAIGN_COVERAGE_H

#include "mtcore/campaign/cases.h"
#include "mtcore/campaign/trials.h"

typedef struct {
    PartKind kind;
    const char *name;
    size_t case_count; /* 0 for a gap */
    Index proposal;    /* that would fill the gap, or NO_INDEX */
} CoveredPart;

typedef struct {
    const ConstraintSet *set;
    const Index *row;
} Proposal;

typedef struct {
    Interner keys;
    VEC(CoveredPart) parts;
    VEC(Proposal) proposals;
    size_t tries; /* the rows that proposals were chosen from */
} DomainCoverage;

/* `known` are the parts of the baseline's task; `task` is its PDDL. */
DomainCoverage coverage_measure(Arena *arena, const Parts *known, const PddlTask *task,
                                const CampaignCases *cases);

/* Plans for random rows with our own planner, and proposes a few that fill gaps. */
void coverage_propose(DomainCoverage *coverage, const Trials *trials, uint64_t seed);

/* "actions", "effects", "conditions", "goal pairs". */
const char *part_kind_name(PartKind kind);

#endif

/* Groups the findings of a run by what is wrong and by the fewest values that bring it about. */
#ifndef MTCORE_CAMPAIGN_TRIAGE_H
#define MTCORE_CAMPAIGN_TRIAGE_H

#include "mtcore/campaign/cases.h"
#include "mtcore/campaign/trials.h"

/* Values of an ordered parameter that all bring a finding about, as far as they were tried. */
typedef struct {
    Index parameter; /* NO_INDEX for none */
    Index first, last;
} ValueSpan;

typedef struct {
    const TrialFinding *finding; /* of the example if that has a plan, else of the first case */
    Combination cause;           /* empty if no values could be told from others */
    Combination provided;        /* values of the baseline without which the cause does no harm */
    const Trial *example;        /* as near to a baseline as the finding allows */
    const ConstraintSet *set;
    IndexVec cases;
    ValueSpan span; /* around that parameter's value in the cause */
} TriageGroup;

typedef VEC(TriageGroup) TriageGroups;

/* Runs further trials. The groups come in the order of their first cases. */
TriageGroups triage(Trials *trials, const CampaignCases *cases);

#endif

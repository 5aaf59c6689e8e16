/* The cases of a campaign, by name. */
#ifndef MTCORE_CAMPAIGN_CASES_H
#define MTCORE_CAMPAIGN_CASES_H

#include "mtcore/campaign/trial.h"

typedef struct {
    const char *name;  /* "all-pairs/replan/7" */
    const char *suite; /* "all-pairs" */
    const ConstraintSet *set;
    const Index *row;
    const Trial *trial; /* several cases may share one */
} CampaignCase;

typedef VEC(CampaignCase) CampaignCases;

/* The suites of every set, all-values first, then the cases written in the file; without trials.
 * False after reporting why there are none. */
bool cases_generate(Arena *arena, const Campaign *campaign, uint64_t seed, CampaignCases *cases,
                    Budget *budget, Diagnostics *diag);

void cases_add(Arena *arena, CampaignCases *cases, const char *suite, const ConstraintSet *set,
               const char *label, const Index *row);

#endif

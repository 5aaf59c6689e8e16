/* For each ordered parameter, the values between which the plan changes its shape: the sequence of
 * its actions, without their arguments, their immediate repeats, and the campaign's filler. */
#ifndef MTCORE_CAMPAIGN_BOUNDARIES_H
#define MTCORE_CAMPAIGN_BOUNDARIES_H

#include "mtcore/campaign/cases.h"
#include "mtcore/campaign/trials.h"

typedef struct {
    const ConstraintSet *set; /* all other values are those of its baseline */
    Index parameter;
    Index below, above; /* neighbouring values */
    const char *change; /* in words */
} Boundary;

typedef VEC(Boundary) Boundaries;

/* Runs further trials, and adds to `cases` those whose rows are new. */
Boundaries boundaries_find(Trials *trials, CampaignCases *cases);

/* Adds every case that it could run, without a trial. */
void boundaries_add_possible_cases(Arena *arena, const Campaign *campaign, CampaignCases *cases);

#endif

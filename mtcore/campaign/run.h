/* Runs a campaign: its suites, the search for boundaries, triage, and the domain's coverage. */
#ifndef MTCORE_CAMPAIGN_RUN_H
#define MTCORE_CAMPAIGN_RUN_H

#include "mtcore/campaign/boundaries.h"
#include "mtcore/campaign/coverage.h"
#include "mtcore/campaign/triage.h"

typedef struct {
    const char *journal_path;
    StoreMode store_mode;
    Queue *queue; /* for the suites; the runs that follow them, one by one, stay on this machine */
    uint64_t seed;
    TrialProgress progress;
} CampaignOptions;

typedef struct {
    const Campaign *campaign;
    CampaignCases cases;
    TriageGroups groups;
    Boundaries boundaries;
    DomainCoverage coverage;
    size_t planned, reused; /* trials, those of triage included */
    Limit limit;            /* what cut the run short, if anything */
} CampaignResults;

/* False after errors, if runs are left to a cluster, or if the budget ran out before any case. */
bool campaign_run(Arena *arena, const Campaign *campaign, const CampaignOptions *options,
                  CampaignResults *results, Budget *budget, Diagnostics *diag);

#endif

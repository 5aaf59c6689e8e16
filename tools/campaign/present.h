/* A campaign's results in four forms, and the words that they share. */
#ifndef TOOLS_CAMPAIGN_PRESENT_H
#define TOOLS_CAMPAIGN_PRESENT_H

#include "mtcore/campaign/run.h"

void campaign_write_summary(Text *out, const CampaignResults *results);
void campaign_write_page(Text *out, const CampaignResults *results);
void campaign_write_junit(Text *out, const CampaignResults *results);
void campaign_add_json(Doc *object, const CampaignResults *results);

typedef struct {
    const char *suite;
    size_t cases;
    size_t with_verdict[TRIAL_NOT_RUN + 1];
} CaseCounts;

typedef VEC(CaseCounts) CountsBySuite;

/* The last is the total. */
CountsBySuite campaign_count_cases(Arena *arena, const CampaignResults *results);

typedef struct {
    size_t exercised, total;
} PartCounts;

PartCounts campaign_count_parts(const CampaignResults *results, PartKind kind);

/* Sentences on what the run could not check. */
StringVec campaign_caveats(Arena *arena, const CampaignResults *results);

/* "the plan breaks 'x' when a = 1, b = 2". */
const char *campaign_group_heading(Arena *arena, const CampaignResults *results,
                                   const TriageGroup *group);
bool campaign_group_is_set_aside(const TriageGroup *group);

/* "a = 1, b = 2", for the values that are not those of the set's baseline. */
const char *campaign_changes(Arena *arena, const Campaign *campaign, const ConstraintSet *set,
                             const Index *row);

/* A line for the campaign's `cases`. */
const char *campaign_proposal_line(Arena *arena, const CampaignResults *results, Index proposal);

/* "slew from 3 to 4". */
const char *campaign_boundary_place(Arena *arena, const Campaign *campaign,
                                    const Boundary *boundary);

/* The problem, or the model and its goals, with a row's values filled in. */
const char *campaign_task_text(Arena *arena, const Campaign *campaign, const Index *row,
                               Diagnostics *diag);

#endif

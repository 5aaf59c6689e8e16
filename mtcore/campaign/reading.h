/* What the two halves of the campaign reader share. */
#ifndef MTCORE_CAMPAIGN_READING_H
#define MTCORE_CAMPAIGN_READING_H

#include "mtcore/campaign/campaign.h"

typedef struct {
    Arena *arena;
    Campaign *campaign;
    const Doc *root;
    Budget *budget;
    Diagnostics *diag;
} CampaignReading;

extern const char *const campaign_suite_names[];

/* `parameters`, `baseline`, `constraints`, `sets` and `cases`. */
void campaign_read_space(CampaignReading *reading);

/* Reports a name that phrases could not use, or that is taken, and otherwise binds it. */
void campaign_declare_name(CampaignReading *reading, const DocEntry *entry);

#endif

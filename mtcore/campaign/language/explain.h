/* Says why a plan breaks a requirement. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_EXPLAIN_H
#define MTCORE_CAMPAIGN_LANGUAGE_EXPLAIN_H

#include "mtcore/campaign/language/evaluate.h"

typedef struct {
    const char *text; /* "at step 4 (turn a b): 'engine-on' holds" */
    IndexVec steps;   /* those that it names, counted from 1 */
} Explanation;

/* For a phrase that does not hold. */
Explanation explain_failure(Evaluation *evaluation, const Syntax *phrase);

#endif

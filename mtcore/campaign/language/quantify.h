/* The phrases that look at many things: quantifiers, and statements about time. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_QUANTIFY_H
#define MTCORE_CAMPAIGN_LANGUAGE_QUANTIFY_H

#include "mtcore/campaign/language/evaluate.h"

/* For SYNTAX_BEFORE and the kinds after it. */
PhraseDatum quantify_value(Evaluation *evaluation, const Syntax *phrase);

/* Looks for the one case that settles such a phrase: the exception to an `always` or a `for each`,
 * the example for an `eventually` or a `there is`, the moment at which an order is broken. If there
 * is one, the evaluation is left at its moment and with its variables bound. */
bool quantify_find_witness(Evaluation *evaluation, const Syntax *phrase);

/* Whether a `for each` has anything to range over. */
bool quantify_has_members(Evaluation *evaluation, const Syntax *phrase);

#endif

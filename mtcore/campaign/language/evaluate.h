/* What phrases mean. A phrase about a plan is read at a moment: one of its states, together with
 * the step that starts there. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_EVALUATE_H
#define MTCORE_CAMPAIGN_LANGUAGE_EVALUATE_H

#include "base/budget.h"
#include "mtcore/campaign/language/phrase.h"
#include "mtcore/campaign/language/trace.h"

typedef struct {
    const char *name;
    PhraseDatum value;
} NamedDatum;

/* After an error in `diag`, or once the budget has run out, all results mean nothing. */
typedef struct {
    Arena *arena;
    Budget *budget;
    Diagnostics *diag;
    VEC(NamedDatum) names; /* the innermost last */
    Trace *trace;          /* NULL in a template */
    size_t moment;         /* the state */
} Evaluation;

/* The phrase must have passed phrase_check(). */
PhraseDatum phrase_value(Evaluation *evaluation, const Syntax *phrase);

/* These report a value of another kind. */
bool phrase_holds(Evaluation *evaluation, const Syntax *phrase);
int64_t phrase_number(Evaluation *evaluation, const Syntax *phrase);

/* Spends a little of the budget; false if there is no point in going on. */
bool evaluation_goes_on(Evaluation *evaluation);

/* Whether a step fits a pattern such as turn(_, ?to), whose new variables are then bound. */
bool evaluation_match_step(Evaluation *evaluation, const Syntax *pattern, size_t step);

/* The number of arguments of `min`, `now` and their like, or SIZE_MAX for any other name. */
size_t phrase_builtin_arity(const Trace *trace, const char *name);

#endif

/* Applying a graph rewriting rule. */
#ifndef FRONTEND_SEMANTICS_REWRITE_H
#define FRONTEND_SEMANTICS_REWRITE_H

#include "frontend/semantics/run.h"

/* The rule's match is bound, and the evaluator's state is the one before, which stays as it is.
 * Commits the run's writes, and leaves the created objects bound. Also false if the run had
 * ended before. */
bool rewrite_apply(Run *run, const Rule *rule);

#endif

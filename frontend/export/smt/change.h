/* By how much a step changes a number. Said as "the old value plus a bounded change", a long run of
 * steps is one sum, about which a linear solver can reason without trying each step's cases. */
#ifndef FRONTEND_EXPORT_SMT_CHANGE_H
#define FRONTEND_EXPORT_SMT_CHANGE_H

#include "frontend/export/smt/term.h"

/* `after` minus `before`, with `before` cancelled in each branch that is built on it. */
Term change_between(TermPool *pool, Term before, Term after);

#endif

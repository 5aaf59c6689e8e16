/* Terms as clauses, by Tseitin's encoding, with their numbers as bits. On such problems a SAT
 * solver is many times faster than Z3. */
#ifndef FRONTEND_EXPORT_SMT_CLAUSES_H
#define FRONTEND_EXPORT_SMT_CLAUSES_H

#include "frontend/export/smt/prover.h"

typedef struct Clauses Clauses;

Clauses *clauses_open(Arena *arena, TermPool *pool);
void clauses_close(Clauses *clauses);

/* As prover_assert() and prover_check(). */
void clauses_assert(Clauses *clauses, Term fact);
ProverAnswer clauses_check(Clauses *clauses, const Terms *assumptions, uint64_t work,
                           Valuation *valuation);

#endif

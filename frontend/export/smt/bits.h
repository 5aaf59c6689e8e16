/* Numbers as rows of truth values ("bit-blasting"), for arithmetic that is not linear. Each number
 * is only as wide as its interval, and the pool shares and folds the gates like any other terms. */
#ifndef FRONTEND_EXPORT_SMT_BITS_H
#define FRONTEND_EXPORT_SMT_BITS_H

#include "frontend/export/smt/term.h"

typedef struct Blaster Blaster;

Blaster *blaster_new(Arena *arena, TermPool *pool);

/* The same truth without numbers. Adds to `*ranges` what the intervals of new variables say. */
Term blaster_truth(Blaster *blaster, Term truth, Terms *ranges);

/* Gives the number variables the values that their bits have. */
void blaster_read_numbers(const Blaster *blaster, Valuation *valuation);

#endif

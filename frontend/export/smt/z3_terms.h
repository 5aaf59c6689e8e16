/* Our linear terms as Z3's, in a context of their own. Each is translated once, when it is first
 * needed.
 */
#ifndef FRONTEND_EXPORT_SMT_Z3_TERMS_H
#define FRONTEND_EXPORT_SMT_Z3_TERMS_H

#include "frontend/export/smt/term.h"
#include "frontend/export/smt/z3_library.h"

typedef VEC(Z3_ast) Asts;

typedef struct {
    TermWalk walk;
    Arena *arena;
    TermPool *pool;
    const Z3Library *z3;
    Z3_context context;
    Asts asts;       /* by term; NULL until translated */
    Terms variables; /* those met so far */
    Asts ranges;     /* what their intervals say; the user must assert it */
} Translation;

Translation translation_new(Arena *arena, TermPool *pool, Z3_context context);
Z3_ast translation_of(Translation *translation, Term term);

/* Gives the valuation the model's values of all variables. */
void translation_read_model(const Translation *translation, Z3_model model, Valuation *valuation);

#endif

/* JavaScript's operators, where they differ from those of C: equality and arithmetic convert their
 * operands, `&&` and `||` give one of theirs, and a value may be null, undefined or NaN. A model
 * has one null for all three, so what would have to tell them apart has no translation. */
#ifndef FRONTEND_IMPORT_JAVASCRIPT_H
#define FRONTEND_IMPORT_JAVASCRIPT_H

#include "frontend/import/term.h"

Term js_absent(Absence absence);

/* The term is a value only where the condition holds, and is otherwise absent in that way. */
Term js_only_if(Translator *translator, Term condition, Absence absence, Term term);

/* As one expression, which is null where the value is absent. */
Term js_stored(Translator *translator, Term term);

Term js_truth(Translator *translator, Term term);
Term js_number(Translator *translator, Term term);
Term js_if(Translator *translator, Term condition, Term then, Term otherwise);

/* A comparison or arithmetic; `is_strict` for === and !==. */
Term js_binary(Translator *translator, ExprOperator op, bool is_strict, Term left, Term right);

/* The result of a calculation on these numbers, which is NaN if one of them is. */
Term js_calculated(Translator *translator, Term result, Term left, Term right);

#endif

/* The export stops at integers, listed values and graphs. This names the operators beyond them.
 */
#ifndef FRONTEND_EXPORT_GROOVE_SCOPE_H
#define FRONTEND_EXPORT_GROOVE_SCOPE_H

#include "frontend/export/groove/vocabulary.h"

/* `target` may be NULL. */
void refuse_rich_operators(GrooveVocabulary *vocabulary, const Model *model, const Expr *target);

#endif

/* The export stops at integers, listed values and graphs. This names the parameters and operators
 * beyond them, before any rule is made.
 */
#ifndef FRONTEND_EXPORT_GROOVE_SCOPE_H
#define FRONTEND_EXPORT_GROOVE_SCOPE_H

#include "frontend/export/groove/vocabulary.h"

/* `target` may be NULL. */
void refuse_rich_data(GrooveVocabulary *vocabulary, const Model *model, const Expr *target);

#endif

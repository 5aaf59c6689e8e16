/* The model language: from a description to a checked Model. Both return NULL after errors. */
#ifndef FRONTEND_LANGUAGE_LANGUAGE_H
#define FRONTEND_LANGUAGE_LANGUAGE_H

#include "base/diag.h"
#include "frontend/model/model.h"

const Model *model_build(Arena *arena, const Source *source, const Doc *description,
                         Diagnostics *diag);

/* One more expression over a model's state, as from --where. `expected` may be NULL. */
const Expr *model_read_expression(const Model *model, const Source *text, const Type *expected,
                                  Diagnostics *diag);

#endif

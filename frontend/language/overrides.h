/* --max, --range and --skip. They rewrite the description, so that it still says what is meant. */
#ifndef FRONTEND_LANGUAGE_OVERRIDES_H
#define FRONTEND_LANGUAGE_OVERRIDES_H

#include "base/diag.h"
#include "frontend/model/load_options.h"
#include "frontend/model/model.h"

/* Replaces each description by a changed copy. An option must apply to at least one of them. */
bool overrides_apply(Arena *arena, const Doc **descriptions, size_t count,
                     const LoadOptions *options, Diagnostics *diag);

/* Another model of the same file. NULL, with no report, if the changes make it wrong. */
const Model *model_with_overrides(Arena *arena, const Source *source, const Doc *description,
                                  const LoadOptions *options);

#endif

/* --max, --range and --skip. They rewrite the description, so that it still says what is meant. */
#ifndef FRONTEND_LANGUAGE_OVERRIDES_H
#define FRONTEND_LANGUAGE_OVERRIDES_H

#include "frontend/load.h"

/* Replaces each description by a changed copy. An option must apply to at least one of them. */
bool overrides_apply(Arena *arena, const Doc **descriptions, size_t count,
                     const LoadOptions *options, Diagnostics *diag);

#endif

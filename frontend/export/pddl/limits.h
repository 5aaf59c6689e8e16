/* Saying what is too large to compile, and what to narrow. */
#ifndef FRONTEND_EXPORT_PDDL_LIMITS_H
#define FRONTEND_EXPORT_PDDL_LIMITS_H

#include "frontend/export/pddl/emit/emitter.h"

enum { CALL_MAX_ARGUMENT_COMBINATIONS = 2000000 };

bool limits_allow_calls(const Model *model, Diagnostics *diag);

/* Whether a limit was passed since the last look. If so, it is reported as an error or a warning.
 * `emitter` is NULL before there is one. */
bool limits_were_passed(System *system, Emitter *emitter, DiagKind severity, Diagnostics *diag);

#endif

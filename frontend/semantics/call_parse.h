/* Reading a call as people type it and as describe_call() writes it. */
#ifndef FRONTEND_SEMANTICS_CALL_PARSE_H
#define FRONTEND_SEMANTICS_CALL_PARSE_H

#include "frontend/semantics/interp.h"

/* Arguments may be named, as in `append(at=1, e=A)`, and are checked against their types. Objects
 * are looked up in `state`. */
bool call_parse(Arena *arena, const Model *model, State state, const Source *text, Call *call,
                Diagnostics *diag);

#endif

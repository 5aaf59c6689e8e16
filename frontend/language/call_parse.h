/* Reading a call as people type it and as describe_call() writes it. */
#ifndef FRONTEND_LANGUAGE_CALL_PARSE_H
#define FRONTEND_LANGUAGE_CALL_PARSE_H

#include "frontend/semantics/interp.h"

/* Arguments may be named, as in `append(at=1, e=A)`, and are checked against their types. Objects
 * are looked up in `state`. */
bool call_parse(Arena *arena, const Model *model, State state, const Source *text, Call *call,
                Diagnostics *diag);

/* Takes "#2" off the end of a call to an open model: which of its outcomes is meant. Else 1. */
size_t call_cut_outcome_number(Arena *arena, const Model *model, const char **text);

#endif

/* Whether a tester can make a plan come true, whatever the system chooses. */
#ifndef FRONTEND_SEMANTICS_CERTAINTY_H
#define FRONTEND_SEMANTICS_CERTAINTY_H

#include "frontend/semantics/interp.h"

/* True only if the system has no other way: no call has a second outcome, nothing can come between
 * the steps or after the last, and each step of its own must come, at a time that does not matter.
 * With `ends_in_call` it is enough that the last step is made. */
bool steps_are_certain(Interpreter *interp, Arena *arena, State start, const Steps *steps,
                       bool ends_in_call);

#endif

/* One step of a machine: exits, effects, entries. The evaluator follows the run's own state. */
#ifndef FRONTEND_SEMANTICS_MICROSTEP_H
#define FRONTEND_SEMANTICS_MICROSTEP_H

#include "frontend/semantics/machine.h"

bool microstep_enter_root(Machine *machine);
bool microstep_take(Machine *machine, const IndexVec *transitions);

#endif

/* A statechart while one call runs to completion, by the algorithm of W3C's SCXML. */
#ifndef FRONTEND_SEMANTICS_MACHINE_H
#define FRONTEND_SEMANTICS_MACHINE_H

#include "frontend/semantics/run.h"

/* What all runs of a machine share. */
typedef struct {
    IndexVec eventless; /* transitions */
    bool watches_overlaps;
} MachineSetup;

typedef struct {
    Run *run;
    const MachineState *states;
    const Transition *transitions;
    const MachineSetup *setup;
    IndexVec active; /* an index set, and so in document order */
    IndexVec queue;  /* the raised events */
    IndexVec sent;   /* SCXML's external queue, which waits for the other */
} Machine;

/* In the configuration of the evaluator's state. */
Machine machine_new(Run *run, const MachineSetup *setup);

/* Those from `first` on and before `end`. A view, valid until the configuration changes. */
IndexVec machine_active_between(const Machine *machine, Index first, Index end);

/* The transitions that the event, or NO_INDEX, fires in the evaluator's state. */
bool machine_select(Machine *machine, Index event, IndexVec *selected);

/* Both work on the run's own state and go on until the machine is stable. None may be selected. */
bool machine_start(Machine *machine);
bool machine_fire(Machine *machine, const IndexVec *selected);

/* Whether there is a machine, and all of its innermost active states are final. */
bool machine_has_ended(const Model *model, State state);

#endif

/* A large machine has thousands of aims and often hardly more states. A plan for each would take
 * time and memory in the square of its size, where one sweep through the states finds them all. */
#ifndef TESTGEN_SUITE_SWEEP_H
#define TESTGEN_SUITE_SWEEP_H

#include "testgen/suite/drafts.h"

/* Settles the arrivals, one for each aim, that a bounded sweep from the node decides. It leaves the
 * rest unknown, and all of them if the machine is small or another planner was asked for. */
void sweep_for_aims(Drafts *drafts, Index from, const Aims *aims, Budget *budget,
                    Arrival *arrivals);

#endif

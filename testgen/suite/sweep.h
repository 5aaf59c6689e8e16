/* A large machine has thousands of goals and often hardly more states. A plan for each would take
 * time and memory in the square of its size, where one sweep through the states finds them all. */
#ifndef TESTGEN_SUITE_SWEEP_H
#define TESTGEN_SUITE_SWEEP_H

#include "testgen/suite/test_tree.h"

/* Settles the arrivals, one for each goal, that a bounded sweep from the node decides. It leaves
 * the rest unknown, and all of them if the machine is small or another planner was asked for. */
void sweep_for_goals(TestTree *tree, Index from, const Goals *goals, Budget *budget,
                     Arrival *arrivals);

#endif

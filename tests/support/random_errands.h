/* Small random tasks whose plans are long enough for heuristics to go wrong: carriers take parcels
 * along one-way roads, some behind switches. Some parcels and carriers are alike, and some steps
 * are free. One in three is plain STRIPS; the others have conditional effects, negation,
 * disjunction and a recursive derived predicate. */
#ifndef TESTS_SUPPORT_RANDOM_ERRANDS_H
#define TESTS_SUPPORT_RANDOM_ERRANDS_H

#include "pddl/task.h"
#include "tests/support/fixture.h"

PddlTask *random_errands_task(Fixture *t, uint64_t seed);

#endif

/* Small random lifted tasks that use all of classical PDDL at once: quantifiers, equality, empty
 * types, conditional and universal effects, recursive derived predicates, and costs. */
#ifndef TESTS_SUPPORT_RANDOM_ADL_H
#define TESTS_SUPPORT_RANDOM_ADL_H

#include "pddl/task.h"
#include "tests/support/fixture.h"

/* Fails the test if the text does not read. */
PddlTask *task_from_text(Fixture *t, const char *domain, const char *problem);

PddlTask *random_adl_task(Fixture *t, uint64_t seed);

#endif

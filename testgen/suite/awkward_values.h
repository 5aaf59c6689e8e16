/* Values for atoms that value_awkward() would draw too seldom. Each is null if the type has none.
 */
#ifndef TESTGEN_SUITE_AWKWARD_VALUES_H
#define TESTGEN_SUITE_AWKWARD_VALUES_H

#include "frontend/model/type.h"

/* The few that every argument and result should have once. Each stands for many faults, and the
 * first for the most. */
size_t essential_count(const Type *type);
const char *essential_name(const Type *type, size_t essential);
Value essential_value(Store *store, const Type *type, size_t essential);

/* The members of a family differ only in what a careless comparison overlooks: case, blanks, normal
 * form, the far end, the lowest or the highest bits. */
Value twin_value(Store *store, const Type *type, uint64_t family, size_t member);

#endif

/* Which calls of a history cannot affect each other. Linearizability is local: a history has it if
 * each such part has, and the parts are far easier than the whole.
 *
 * A call touches whole variables, or, where its operation uses a map or an indexed variable only
 * at its parameters or at constants, single entries. Calls that touch the same are in one part. */
#ifndef TESTGEN_CONFORM_TRACE_INDEPENDENCE_H
#define TESTGEN_CONFORM_TRACE_INDEPENDENCE_H

#include "testgen/conform/trace/line.h"

typedef VEC(IndexVec) Partition;

/* Places in `calls`, ascending in each part. */
Partition independent_parts(Arena *arena, const Model *model, const TraceLines *calls);
Partition one_part(Arena *arena, const TraceLines *calls);

#endif

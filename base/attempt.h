/* Evaluating an expression can take hours, and has no way to say "unknown": false or a fault would
 * pass for an answer. So an evaluation that outlasts the user's limits never returns. Control goes
 * back to the innermost attempt of its thread, and whoever made that keeps what was finished.
 * Arenas own all memory, so nothing is lost on the way. Outside any attempt, the run ends. */
#ifndef BASE_ATTEMPT_H
#define BASE_ATTEMPT_H

#include "base/budget.h"

/* What it shares with its caller must be in order whenever it evaluates something. */
typedef void AttemptTask(void *context);

/* False if the task was abandoned. The budget is then charged with that evaluation. */
bool attempt_run(Budget *budget, AttemptTask *task, void *context);

/* The same, but one evaluation may take only one part in so many of the limits. */
bool attempt_with_share(Budget *budget, unsigned parts, AttemptTask *task, void *context);

/* Whether an evaluation that has done so much work must be abandoned. */
bool attempt_is_overdue(const Runtime *runtime, uint64_t work);
_Noreturn void attempt_abandon(Runtime *runtime, uint64_t work);

#endif

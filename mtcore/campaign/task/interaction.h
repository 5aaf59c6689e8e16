/* Which goals get in each other's way. A goal's kinds are the predicates that it asks for or
 * against: "imaged", "not engine-on". Two kinds interact if achieving one, or achieving a
 * precondition for that, can undo the other or one of its preconditions. */
#ifndef MTCORE_CAMPAIGN_TASK_INTERACTION_H
#define MTCORE_CAMPAIGN_TASK_INTERACTION_H

#include "base/text.h"
#include "pddl/task.h"

/* Appends the kinds of one goal. */
void interaction_add_kinds(Arena *arena, const PddlTask *task, const PddlFormula *goal,
                           StringVec *kinds);

/* "a and b", the same either way round. */
const char *interaction_name(Arena *arena, const char *a, const char *b);

/* The names of the pairs among these kinds that interact; a kind may interact with itself. */
StringVec interaction_pairs(Arena *arena, const PddlTask *task, const StringVec *kinds);

#endif

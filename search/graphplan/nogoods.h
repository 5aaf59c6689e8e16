/* Sets of facts that extraction has proved unreachable within some number of levels. Such a set
 * also rules out its supersets, and at all earlier levels. */
#ifndef SEARCH_GRAPHPLAN_NOGOODS_H
#define SEARCH_GRAPHPLAN_NOGOODS_H

#include "base/budget.h"
#include "search/ground/ground_task.h"

typedef struct Nogoods Nogoods;

Nogoods *nogoods_new(Arena *arena, size_t fact_count, Budget *budget);

void nogoods_forget(Nogoods *nogoods);

/* The facts are ascending. */
void nogoods_add(Nogoods *nogoods, const IndexVec *facts, Index level);

/* Whether a subset of the facts is known to be unreachable at the level. If so, it is appended to
 * `subset`, unless that is NULL. */
bool nogoods_rule_out(Nogoods *nogoods, const IndexVec *facts, Index level, IndexVec *subset);

/* Whether all that was proved for this level has since been proved for a later one. */
bool nogoods_all_carry_on(Nogoods *nogoods, Index level);

#endif

/* The constraints, arranged for the many small questions that building an array asks. Most are
 * answered by evaluating the constraints on the parameters concerned, the rest by the solver. */
#ifndef TESTGEN_COMBINE_RULES_H
#define TESTGEN_COMBINE_RULES_H

#include "base/random.h"
#include "testgen/combine/combine.h"

typedef struct Rules Rules;

/* The model's constraints and one more. Destroy them before the arena. */
Rules *rules_new(Arena *arena, const CombineModel *model, const Formula *further, Budget *budget);
void rules_destroy(Rules *rules);

bool rules_are_satisfiable(const Rules *rules);
bool rules_mention(const Rules *rules, Index parameter);

/* False if a constraint on this parameter is plainly broken by the row, which may be partial. */
bool rules_allow(const Rules *rules, const Index *row, Index parameter, Budget *budget);

/* A valid row that agrees with `partial`, or NULL if there is none or the budget has run out.
 * It is good until the next call, which is quickest if it asks for something similar. */
const Index *rules_complete(Rules *rules, const Index *partial, Budget *budget);

/* `row` was valid until the values of a feasible combination were put into it, at the parameters
 * in `changed`. Makes it valid again by changing few others, and appends those to `changed`.
 * False if the budget has run out. */
bool rules_mend(Rules *rules, Index *row, const Combination *combination, IndexVec *changed,
                Random *random, Budget *budget);

#endif

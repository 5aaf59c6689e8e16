/* The values that a system may choose. Those of a small type are all tried, and so are all that a
 * condition such as `m in members` leaves. Otherwise the samples are, and the clues: what the
 * system has said. That is a guess, and the outcome says so. */
#ifndef FRONTEND_SEMANTICS_CHOICES_H
#define FRONTEND_SEMANTICS_CHOICES_H

#include "frontend/semantics/match.h"
#include "frontend/semantics/run.h"

/* Whether its candidates are all the values that it can have. */
bool choice_is_exhaustive(const Local *name);

/* In the evaluator's state, with the names before it bound. */
Values choice_candidates(Evaluator *evaluator, Arena *arena, const Local *name);

/* A case or a transition. The last three are where it may tell what it has chosen. */
typedef struct {
    const Choices *choices;
    const Matches *matches; /* NULL for a transition, as are the last two */
    const Results *returns;
    const Assignments *ensures;
    const FieldChanges *sets;
} Chooser;

/* Values that meet `where`, and the matches with which they do. */
typedef struct {
    const Value *values;
    Matches matches;
} Selection;

typedef VEC(Selection) Selections;

/* All of them, in the run's scratch. */
bool choices_list(Run *run, const Chooser *chooser, Selections *selections);

/* Also adds them to `chosen`. */
void choices_bind(Evaluator *evaluator, const Choices *choices, const Value *values, Arena *arena,
                  ChosenValues *chosen);

static inline void guess_add(Guess *guess, Guess other)
{
    *guess = MAX(other, *guess);
}

/* Sets the picks that come after those of the outcome, like an odometer. False after the last. */
bool picks_advance(Arena *arena, const Outcome *outcome, IndexVec *picks);

/* Stands for all beyond INTERP_MAX_OUTCOMES. */
Outcome outcome_of_too_many(const Operation *operation, State state);

#endif

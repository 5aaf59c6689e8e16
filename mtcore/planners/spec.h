/* What the files of this folder share about a planner. */
#ifndef MTCORE_PLANNERS_SPEC_H
#define MTCORE_PLANNERS_SPEC_H

#include "mtcore/mutants/mutant.h"
#include "mtcore/planners/dialect.h"

typedef enum { PLANNER_OURS, PLANNER_MUTANT, PLANNER_OUTSIDE } PlannerKind;

struct PlannerSpec {
    PlannerKind kind;
    const char *name, *portable_name;
    PlannerOptions options;
    PlannerMutant mutant;
    StringVec words;        /* with {domain}, {problem} and {plan} still in them */
    const Dialect *dialect; /* never NULL for an outside planner */
    bool is_bare_preset;    /* so its arguments are ours to choose */
};

/* Makes absolute the words of a command that name files from `folder`. */
void planner_words_make_absolute(Arena *arena, StringVec *words, const char *folder);

PlannerRun outside_run(Arena *arena, const PlannerSpec *planner, const PlannerInput *input,
                       RunLimits limits);

#endif

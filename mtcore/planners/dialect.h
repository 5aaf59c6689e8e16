/* The planners that we know: how each is called, and how it says why it has no plan. */
#ifndef MTCORE_PLANNERS_DIALECT_H
#define MTCORE_PLANNERS_DIALECT_H

#include "mtcore/planners/runner.h"

typedef struct {
    int first, last; /* exit codes; both 0 at the end of a table */
    RunOutcome outcome;
} ExitMeaning;

typedef struct {
    const char *name;     /* of the preset */
    const char *variable; /* of the environment, with the program's path */
    const char *program;  /* otherwise */
    const char *arguments;
    const char *setting_flag; /* before what follows "name:"; NULL if that is further arguments */
    const char *usual_setting;
    const ExitMeaning *exits;
    /* Two lists, with "|" between their items. */
    const char *settings;   /* those known, if it ignores any other in silence */
    const char *incomplete; /* what in its command makes it a search that may miss a plan */

    /* When it prints `symptom`, in lower case, these further arguments help. */
    const char *symptom, *remedy;
} Dialect;

/* Ends with the zeroed one, which is that of all other planners. */
extern const Dialect dialects[];

/* By the name of the program in a command. */
const Dialect *dialect_of_command(Arena *arena, const StringVec *words);

/* Why a planner that exited left no plan, and the line in which it says so ("" if none). */
RunOutcome dialect_explain(Arena *arena, const Dialect *dialect, int exit_code, const char *output,
                           const char **quote);

/* Whether its "no plan" is worth nothing: the command asks for an incomplete search, and the exit
 * code does not say that there is a proof all the same. */
bool dialect_lacks_proof(Arena *arena, const Dialect *dialect, const StringVec *command,
                         int exit_code);

#endif

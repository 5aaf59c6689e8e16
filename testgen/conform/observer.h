/* Compares what a system reports with a Script, up to the names of objects (pairing.h). What the
 * system leaves out, or reports beyond the model, is not compared, and is noted for the summary. */
#ifndef TESTGEN_CONFORM_OBSERVER_H
#define TESTGEN_CONFORM_OBSERVER_H

#include "testgen/conform/pairing.h"
#include "testgen/conform/trace/line.h"

typedef struct {
    Arena *arena;
    Interner parts;   /* that some reply left out, in words: "the variable length" */
    Interner unknown; /* that some state had and the model has not, in words too */
} Omissions;

/* Set what is above the gap. Replies must live as long as the pairings. */
typedef struct {
    Arena *arena;
    const Model *model;
    Omissions *omissions;
    Pairings pairings;
    const Interner *used_names; /* by earlier objects of classes with fresh names; or NULL */
    bool is_terse;              /* differences quote no values: they are only counted */

    StringVec new_names; /* for `used_names` */
    const Doc *reused_name;
    StringVec differences;
} Observer;

/* For requests. Objects go by the system's names, where `names` has them. */
Doc *request_for_step(Arena *arena, const Model *model, const Pairing *names,
                      const ScriptStep *step);
Doc *snapshot_to_doc(Arena *arena, const Snapshot *state);

/* Both give a line for each difference. What a line has not recorded is taken to be as expected. */
StringVec observer_check_reply(Observer *observer, const ScriptStep *step, const TraceLine *line);
StringVec observer_check_state(Observer *observer, const Snapshot *expected, const Doc *state);

/* What a step does to names, if its reply is not checked. */
void observer_pass_step(Observer *observer, const ScriptStep *step);

#endif

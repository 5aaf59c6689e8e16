/* Compares what a system reports with a Script, up to the names of objects (pairing.h). What the
 * system leaves out, or reports beyond the model, is not compared, and is noted for the summary. */
#ifndef TESTGEN_CONFORM_OBSERVER_H
#define TESTGEN_CONFORM_OBSERVER_H

#include "testgen/conform/pairing.h"

typedef struct {
    Arena *arena;
    Interner parts;   /* that some reply left out, in words: "the variable length" */
    Interner unknown; /* that some state had and the model has not, in words too */
} Omissions;

typedef struct Observer Observer;

/* For one test. Replies must live as long as the arena. */
Observer *observer_new(Arena *arena, const Model *model, Omissions *omissions);

/* What it has learnt of names, or is to know beforehand. */
Pairings *observer_pairings(Observer *observer);

/* From now on differences quote no values: for a caller that only counts them. */
void observer_be_terse(Observer *observer);

/* For a request: objects go by the system's names. */
Doc *observer_doc(Observer *observer, const Datum *datum);
Doc *observer_request(Observer *observer, const ScriptStep *step);
Doc *observer_state_doc(Observer *observer, const Snapshot *state);

/* Both give a line for each difference. */
StringVec observer_check_reply(Observer *observer, const ScriptStep *step, const Doc *reply);
StringVec observer_check_state(Observer *observer, const Snapshot *expected, const Doc *state);

#endif

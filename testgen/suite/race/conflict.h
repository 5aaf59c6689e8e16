/* How two calls get in each other's way in a state. It is not enough to ask whether their order
 * matters: two increments commute, and yet one may be lost; a sum is the same before and after a
 * transfer, but not halfway. So it is a conflict too if both change one thing, or if one changes
 * what the other may read. */
#ifndef TESTGEN_SUITE_RACE_CONFLICT_H
#define TESTGEN_SUITE_RACE_CONFLICT_H

#include "testgen/suite/race/race.h"

/* The case that a call takes and the transition that it fires first. Each may be NO_INDEX. */
typedef struct {
    Index taken, fired;
} Course;

/* What becomes of a call if the other comes first. */
typedef enum { LATE_ALIKE, LATE_IDLE, LATE_OTHER_RESULT, LATE_OTHER_COURSE } Lateness;

typedef struct {
    Index operation;
    Course early, late;
    Lateness lateness;
} Contender;

typedef enum {
    CONTACT_NONE,
    CONTACT_READING, /* one changes what the other may read, to no visible effect */
    CONTACT_DIRECT,  /* either order leaves the same state */
    CONTACT_LASTING, /* the state tells which came first */
} Contact;

/* Equal kinds have equal bytes. Each is a target. */
typedef struct {
    Contender sides[2];
    Contact contact;
} ConflictKind;

typedef struct {
    ConflictKind kind;
    size_t exposure; /* roughly, in how many places a race would show */
} Conflict;

typedef struct Referee Referee;

Referee *referee_new(Arena *arena, const Model *model, Interpreter *interp);

/* The steps are made in `state`, each by itself. They may be swapped, to fit the kind's sides. */
Conflict conflict_between(Referee *referee, State state, const Step *steps[2]);

Course course_of(const Outcome *outcome);

/* "race take (refused if late) with close" */
const char *conflict_name(Arena *arena, const Model *model, const ConflictKind *kind);

#endif

/* Calls and steps of a model, symbolically. They mean what they do to the interpreter, with one
 * exception: a call with several matches takes the first, even where the interpreter would find
 * that they disagree. So there are more steps here, never fewer, and what is found must be
 * replayed.
 */
#ifndef FRONTEND_EXPORT_SMT_STEP_H
#define FRONTEND_EXPORT_SMT_STEP_H

#include "frontend/export/smt/encoder.h"

/* One way in which a call is taken. */
typedef struct {
    Term when;
    Index taken; /* the case */
    SymbolicState state;
    IndexVec fired, entered;
    StringVec actions;
    const Results *returns; /* NULL if there are none */
    const Symbolic **results;
} Ending;

/* The objects of the match that is used where a case is chosen. */
typedef struct {
    SymbolicMatch match;
    size_t count;
} CaseObjects;

typedef struct {
    Index operation;
    const Symbolic **arguments;
    Terms variables; /* that choose the arguments */
    Term proviso;    /* they are of their types */
    bool is_partial; /* there are other arguments than these, so the call escapes */

    SymbolicState before;     /* with the inputs set */
    SymbolicMatches *matches; /* by case */
    VEC(CaseObjects) objects;
    VEC(Ending) endings; /* at most one holds */
    Term is_taken, is_not_enabled, faults, escapes, is_approximate;
    Term overflows;      /* somewhere in it, evaluated or not */
    Term result_escapes; /* the call is then taken here, although it may fault */
    Term has_rivals;     /* the case has further matches */
} SymbolicCall;

typedef enum { FIRST_MATCH, ANY_MATCH } MatchChoice;

/* A state, and one call of each operation there, with arguments that are free to choose. */
typedef struct Frame {
    SymbolicState state;
    MatchChoice match_choice;
    struct Frame *lender; /* whose arguments and inputs it uses; or NULL */
    SymbolicState with_inputs;
    Terms inputs;               /* by variable; false for one that is no input */
    const SymbolicCall **calls; /* by operation; made when first asked for */
} Frame;

Frame *frame_new(Encoder *encoder, SymbolicState state, MatchChoice match_choice);
Frame *frame_borrowing(Encoder *encoder, SymbolicState state, Frame *lender);
const SymbolicCall *frame_call(Encoder *encoder, Frame *frame, Index operation);

/* The same arguments and inputs, given to another operation of the same parameters. */
const SymbolicCall *encode_call_like(Encoder *encoder, const SymbolicCall *call,
                                     SymbolicState before, const Operation *operation);

Call call_chosen(Arena *arena, Encoder *encoder, const Frame *frame, Index operation,
                 Valuation *valuation);

/* One of a frame's calls is chosen. Unless it is taken, the state stays. */
typedef struct {
    const Term *chosen; /* by operation */
    Terms variables;    /* that make the choice */
    Term is_taken, is_approximate, has_rivals, cost;
    Term escapes; /* some call does, chosen or not */
    SymbolicState after;
} SymbolicStep;

SymbolicStep encode_step(Encoder *encoder, Frame *frame);

/* Where a goal is met by a call of one operation, or by the state. */
typedef struct {
    Index operation; /* or NO_INDEX */
    Term meets, escapes, is_approximate;
} GoalWay;

typedef VEC(GoalWay) GoalWays;

GoalWays encode_goal(Encoder *encoder, Frame *frame, const Goal *goal);

/* Any state of the model's types with objects in their slots as they can be from `start` on,
 * provided that `*proviso` holds. False if a type has no encoding. */
bool any_state(Encoder *encoder, State start, SymbolicState *state, Term *proviso);

/* Adds the terms of add_features() for a state, as many for each state. */
void add_variable_features(Encoder *encoder, SymbolicState state, Terms *features);
void add_object_features(Encoder *encoder, SymbolicState state, Terms *features);

#endif

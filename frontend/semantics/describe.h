/* Values, calls and states in words for people. */
#ifndef FRONTEND_SEMANTICS_DESCRIBE_H
#define FRONTEND_SEMANTICS_DESCRIBE_H

#include "frontend/semantics/interp.h"

/* Whether to tell what tests cannot observe. */
typedef enum { HIDDEN_LEFT_OUT, HIDDEN_INCLUDED } Hidden;

/* A variable at the indices with that cell_ordinal(), as in a state's JSON: length, ith(2). */
const char *variable_cell_name(Arena *arena, const Model *model, Index variable, size_t ordinal);

/* Of a variable or a field: ith(2), customer1.id. */
const char *cell_name(Arena *arena, const Model *model, size_t cell);

/* A link to an object of a hidden class is hidden too. */
bool field_is_shown(const Model *model, Index field, Hidden hidden);
bool class_is_shown(const Model *model, Index class, Hidden hidden);
bool slot_is_shown(const Model *model, Index slot, Hidden hidden);
bool variable_is_shown(const Variable *variable, Hidden hidden); /* an input never is */

/* A field's value without the objects that are not shown: a link may lead to a hidden subclass. */
Value shown_part(Arena *arena, const Model *model, Value value, Hidden hidden);

/* The labels of the active states, ancestors first, without the anonymous ones. */
StringVec active_labels(Arena *arena, const Model *model, State state);

/* 3, A, 'a b', [1, 2], {a: 1}, customer1, stale. Text has escapes only where it must. call_parse()
 * reads them back. */
const char *describe_value(Arena *arena, const Model *model, Value value);

/* tick, append(A, 1), open with isReady */
const char *describe_call(Arena *arena, const Model *model, const Call *call);

/* What the caller sees, the state aside: "returns 3", "refused with 404", "ignored", "does beep";
 * empty if there is nothing to see. For a call that is never made, why not. */
const char *describe_outcome(Arena *arena, const Model *model, const Outcome *outcome);

/* Both together; also who makes it, if that is the system, and which of its `outcomes` it is. */
const char *describe_step(Arena *arena, const Model *model, const Step *step);

/* The name of a case that is one of several `outcomes`; else NULL. */
const char *outcome_name(const Operation *operation, Index taken);

/* "EIO", "EIO or EBUSY"; NULL without a code. */
const char *describe_codes(Arena *arena, const Outcome *outcome);

/* 30s, 1500ms */
const char *describe_duration(Arena *arena, int64_t milliseconds);

/* One line a fact: "in Session, Menu", "length = 3", "customer1: id = c-100, lists = [list1]". */
StringVec describe_state(Arena *arena, const Model *model, State state, Hidden hidden);

/* One line a change: "Idle -> Session, Menu", "length: 3 -> 4", "new hotel1: name = Aurora",
 * "deleted receipt1", "customer1.receipt: receipt1 -> null". */
StringVec describe_changes(Arena *arena, const Model *model, State before, State after,
                           Hidden hidden);

/* Numbered calls, each with its outcome and its changes below it. */
void describe_steps(Text *out, const Model *model, State start, const Steps *steps, Hidden hidden);

#endif

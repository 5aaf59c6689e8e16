/* What lets a system choose, speak and wait. Time is spelt out in what the model has already: `now`
 * is a hidden variable, `wait` an operation, and `after` an event that a timer raises. */
#ifndef FRONTEND_LANGUAGE_OPEN_H
#define FRONTEND_LANGUAGE_OPEN_H

#include "frontend/language/pattern.h"

void note_openness(Builder *builder, const char *words, Position at);

/* `chooses`, and once the names that it may use are bound, `where`. `match` may be NULL, and the
 * operation NO_INDEX. */
void choices_declare(Scope *scope, Body body, Index operation, Choices *choices);
void choices_define(Scope *scope, Body body, const Pattern *match, Choices *choices);

/* `by`, `hidden` and `within`. */
void actor_read(Builder *builder, const Doc *doc, Operation *operation);

/* The event of a transition with `after`; NO_INDEX after an error. */
Index timer_read(Builder *builder, const Doc *transition, Index source);

const Expr *check_now(Scope *scope, Position at);

/* Once all expressions are read. Adds `wait` if the model has time. */
void own_steps_settle(Builder *builder);

#endif

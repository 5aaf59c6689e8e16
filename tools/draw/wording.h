/* Parts of a model as they are written in pictures. */
#ifndef TOOLS_DRAW_WORDING_H
#define TOOLS_DRAW_WORDING_H

#include "frontend/model/model.h"

/* A constant or a name by itself stands as typed, without the escapes of an expression. */
const char *wording_of_expr(Arena *arena, const Model *model, const Expr *expr);

/* "name(a, b)", or with types "name(a: A, b: B)"; just the name without parameters. */
const char *wording_of_signature(Arena *arena, const Model *model, const char *name,
                                 const Locals *params);

const char *wording_of_assignment(Arena *arena, const Model *model, const Assignment *assignment);
const char *wording_of_results(Arena *arena, const Model *model, const Results *results);

/* Empty if there is nothing to tell. */
const char *wording_of_block(Arena *arena, const Model *model, const Block *block);

/* "event(a) [guard] / effect", a part a line. */
const char *wording_of_transition(Arena *arena, const Model *model, const Transition *transition,
                                  const char *between);

/* The words for a step, marked if the system makes it: «output» closed */
const char *wording_of_actor(Arena *arena, const Operation *operation, const char *step);

/* chooses m: Member where m in members */
const char *wording_of_choices(Arena *arena, const Model *model, const Choices *choices);

#endif

/* A case of an operation, read back into the object diagram that it was written as. */
#ifndef TOOLS_DRAW_DIAGRAM_H
#define TOOLS_DRAW_DIAGRAM_H

#include "frontend/model/model.h"

typedef enum { ROLE_KEPT, ROLE_CREATED, ROLE_DELETED, ROLE_FORBIDDEN } Role;

/* An attribute, or a link to something that has no box. A deleted one is overwritten
 * by the call. */
typedef struct {
    Role role;
    Index field;
    const char *text;
} DiagramSlot;

typedef struct {
    Role role;
    const Local *local;
    const char *name;
    const char *multiplicity; /* "", "+" or "*" */
    const char *group;        /* "forbid id-taken", "each line"; or NULL */
    bool stands_for_many;
    VEC(DiagramSlot) slots;
} DiagramObject;

typedef struct {
    Role role;
    Index from, to, field;
    const char *group;
} DiagramLink;

typedef struct {
    VEC(DiagramObject) objects;
    VEC(DiagramLink) links;
    StringVec conditions;  /* all that cannot be drawn */
    StringVec definitions; /* of the `let` names that are used */
} Diagram;

Diagram diagram_of(Arena *arena, const Model *model, const Operation *operation, const Case *which);

#endif

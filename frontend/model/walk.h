/* Going through the expressions that an operation is made of. Each is visited as a
 * whole, in the order of the file; its children are the visitor's business. */
#ifndef FRONTEND_MODEL_WALK_H
#define FRONTEND_MODEL_WALK_H

#include "frontend/model/model.h"

typedef struct ExprVisitor ExprVisitor;

/* Make it the first member of what the visit needs. */
struct ExprVisitor {
    void (*visit)(ExprVisitor *self, const Expr *expr);
};

/* With those of the transitions that it triggers. */
void walk_operation(ExprVisitor *visitor, const Model *model, const Operation *operation);

/* Whether a statement of that kind stands anywhere in it. */
bool block_has(const Block *block, StatementKind kind);
bool machine_has(const Model *model, StatementKind kind);

#endif

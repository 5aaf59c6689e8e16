/* Operations, and the arguments that their parameters range over. */
#ifndef FRONTEND_LANGUAGE_OPERATIONS_H
#define FRONTEND_LANGUAGE_OPERATIONS_H

#include "frontend/language/scope.h"

enum { OPERATION_MAX_COST = 1000000000 };

void operations_declare(Builder *builder, const Doc *section, Otherwise otherwise);
void operations_define(Builder *builder);

/* Once transitions are known: checks that events have no effects, and hands on their `returns`. */
void operations_settle_events(Builder *builder);

/* Last of all, in a model without errors. */
void arguments_choose(Builder *builder);

/* Reports an operation whose declaration has effects. */
void require_no_effects(Builder *builder, Index operation);

Otherwise otherwise_read(Builder *builder, const Doc *map, Otherwise fallback);
Results results_read(Scope *scope, const Doc *returns);

#endif

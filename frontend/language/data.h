/* Functions and variables, and the assignments to variables. */
#ifndef FRONTEND_LANGUAGE_DATA_H
#define FRONTEND_LANGUAGE_DATA_H

#include "frontend/language/scope.h"

void functions_declare(Builder *builder, const Doc *section);
void functions_define(Builder *builder);

/* Reads the function's body first, if need be. NULL after an error. */
const Type *function_type(Builder *builder, Index function, Position needed_at);

void variables_declare(Builder *builder, const Doc *section);
void variables_define(Builder *builder);

/* Once the model is laid out: every variable and attribute must start within its type. */
void initial_state_check(Builder *builder);

/* Adds those of a mapping such as `ensures`. */
void assignments_read(Scope *scope, const Doc *map, Assignments *assignments);

#endif

/* Functions, derived values and variables, and the assignments to variables. */
#ifndef FRONTEND_LANGUAGE_DATA_H
#define FRONTEND_LANGUAGE_DATA_H

#include "frontend/language/scope.h"
#include "frontend/language/syntax.h"

void functions_declare(Builder *builder, const Doc *section);
void functions_define(Builder *builder);

/* Reads the function's body first, if need be. NULL after an error. */
const Type *function_type(Builder *builder, Index function, Position needed_at);

/* What derived values share with functions. table_read is false after an error. */
bool has_one_definition(Builder *builder, const DocEntry *entry);
bool table_read(Scope *scope, Function *function, const Doc *table);

void derived_declare(Builder *builder, const Doc *section);
void derived_define(Builder *builder);
const Locals *derived_params(const Builder *builder, const char *name); /* NULL if it is none */
const Expr *check_derived(Scope *scope, const Syntax *call, Index index);

void variables_declare(Builder *builder, const Doc *section);
void variables_define(Builder *builder);

/* Once the model is laid out: every variable and attribute must start within its type. */
void initial_state_check(Builder *builder);

/* Adds those of a mapping such as `ensures`. */
void assignments_read(Scope *scope, const Doc *map, Assignments *assignments);

/* Adds one that has a part, and as yet no value. */
void assignments_add_part(Builder *builder, Assignments *assignments, const Assignment *added);

/* The initial object at that place, as an expression. Once the model is laid out, and after each
 * expression that is read later, those that were named get their slots. */
Expr *initial_object_named(Builder *builder, Index object, Position at);
void initial_objects_settle(Builder *builder);

#endif

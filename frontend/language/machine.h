/* State machines: states.c reads the tree of states, transitions.c what moves between them, and
 * blocks.c the statements that both run. */
#ifndef FRONTEND_LANGUAGE_MACHINE_H
#define FRONTEND_LANGUAGE_MACHINE_H

#include "frontend/language/scope.h"

/* The description of each state, by index. */
typedef VEC(const Doc *) StateDocs;

StateDocs states_declare(Builder *builder, const Doc *machine);
void states_define(Builder *builder, const StateDocs *docs);
void transitions_read(Builder *builder, const StateDocs *docs);

/* One state or a list of states that can be active together; none after an error. */
IndexVec states_read(Builder *builder, const Doc *doc);

/* An operation that can be raised or deferred, or NO_INDEX after reporting. */
Index signal_read(Builder *builder, const Doc *name);

/* Appends to the block. */
void block_read(Scope *scope, const Doc *doc, Block *block);

#endif

/* The ways in which the prestates of an operation differ, for combining with its arguments. */
#ifndef TESTGEN_COVER_ASPECTS_H
#define TESTGEN_COVER_ASPECTS_H

#include "testgen/cover/target.h"

/* Conditions of which every state meets exactly one. */
typedef Exprs Aspect;
typedef VEC(Aspect) Aspects;

/* Of what the operation reads: each variable without an index, the number of objects of each class,
 * and the active child of each composite state. */
Aspects aspects_of_prestate(const Targets *all, const Operation *operation);

#endif

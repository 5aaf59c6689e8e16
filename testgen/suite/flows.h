/* Where a model's texts, or its integers, can go. Places that a value may be copied between, or
 * compared across, form one group. A group is *opaque* if nothing else is ever done with its
 * values: then any two that differ from all others in it are as good as each other. */
#ifndef TESTGEN_SUITE_FLOWS_H
#define TESTGEN_SUITE_FLOWS_H

#include "frontend/model/model.h"

typedef struct Flows Flows;

/* `kind` is TYPE_STRING or TYPE_INTEGER. */
Flows *flows_of(Arena *arena, const Model *model, TypeKind kind);

bool flows_is_opaque(Flows *flows, const Local *local);
bool flows_are_joined(Flows *flows, const Local *a, const Local *b);

/* Whether the local's group takes in the keys of a map, and its values. Of another type, both say
 * the same. */
typedef struct {
    bool keys, rest;
} FlowParts;

FlowParts flows_into_variable(Flows *flows, const Local *local, Index variable);
FlowParts flows_into_field(Flows *flows, const Local *local, Index field);

/* Those of the model that stand in the local's group; they may be collections. */
Values flows_constants(Flows *flows, Arena *arena, const Local *local);

#endif

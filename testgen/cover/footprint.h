/* The parts of the state that an operation reads and writes, with its transitions. */
#ifndef TESTGEN_COVER_FOOTPRINT_H
#define TESTGEN_COVER_FOOTPRINT_H

#include "base/bits.h"
#include "frontend/model/model.h"

typedef struct {
    const Model *model;
    BitWord *reads, *writes;
} Footprint;

Footprint footprint_of_case(Arena *arena, const Model *model, const Operation *operation,
                            const Case *body);
Footprint footprint_of_operation(Arena *arena, const Model *model, const Operation *operation);

/* Whether the second reads something that the first writes. */
bool footprint_feeds(const Footprint *first, const Footprint *second);

bool footprint_reads_variable(const Footprint *print, Index variable);
bool footprint_reads_class(const Footprint *print, Index class);
bool footprint_reads_state(const Footprint *print, Index state);

#endif

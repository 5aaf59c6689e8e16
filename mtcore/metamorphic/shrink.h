/* Cutting a task down while a finding stays. */
#ifndef MTCORE_METAMORPHIC_SHRINK_H
#define MTCORE_METAMORPHIC_SHRINK_H

#include "mtcore/metamorphic/check.h"

enum { SHRINK_MAX_TRIES = 500 };

typedef struct {
    const PddlTask *task; /* NULL if nothing could be removed */
    CheckOptions options; /* narrowed to the finding's relation */
    CheckResult result;   /* on that task; its first violation is the finding */
    size_t tries;
} Shrunk;

/* The finding stays while the same relation gives the same verdict. */
Shrunk shrink_finding(Arena *arena, const PddlTask *task, const Violation *finding,
                      const CheckOptions *options, Budget *budget, Diagnostics *diag);

#endif

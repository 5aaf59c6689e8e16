/* A machine's part of a call. The interpreter's own machine is run, once for each control that the
 * state may have and each way in which the guards that it meets may come out. */
#ifndef FRONTEND_EXPORT_SMT_MACHINE_H
#define FRONTEND_EXPORT_SMT_MACHINE_H

#include "frontend/export/smt/effects.h"

typedef struct {
    Term when;
    bool is_enabled;
    Hazards hazards;
    Effects effects;
    const Results *returns; /* of the first transition that has any, or NULL */
    IndexVec fired, entered;
    StringVec actions;
} MachinePath;

typedef VEC(MachinePath) MachinePaths;

/* Goes on from what the operation's case has done. The conditions of the paths exclude each other,
 * and one of them holds. */
MachinePaths machine_paths(const Effects *so_far, Index operation);

#endif

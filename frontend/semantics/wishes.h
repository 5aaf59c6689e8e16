/* Planners and the solver pick for the system too, and know no deadlines. Here their calls become
 * those of the open model itself. */
#ifndef FRONTEND_SEMANTICS_WISHES_H
#define FRONTEND_SEMANTICS_WISHES_H

#include "frontend/semantics/interp.h"

/* What a plan says of one call and the microsteps after it. */
typedef struct {
    Index taken;
    IndexVec fired; /* those that the system has a say in, at least */
    Values chosen;
} Wish;

typedef struct {
    bool is_possible; /* false if a deadline is in the way, say */
    Calls calls;      /* with the system's picks, and a wait wherever a timer needs one */
    int64_t cost;     /* without those waits */
    State end;
} OpenPlan;

/* There is a wish for each planned call. */
OpenPlan open_plan_of(Arena *arena, const Model *model, State start, const Calls *planned,
                      const Wish *wishes, const Goal *goal);

#endif

/* The state graph of a model. */
#ifndef TOOLS_DRAW_MODEL_STATES_H
#define TOOLS_DRAW_MODEL_STATES_H

#include "testgen/suite/suite.h"
#include "tools/draw/state_graph.h"

/* One of the things that states are folded by. */
typedef struct {
    const char *text;
    const Expr *expr; /* NULL for the machine's active states */
} Facet;

typedef VEC(Facet) Facets;

/* Each text is expressions, or the word `active`, with commas between. */
bool facets_read(Arena *arena, const Model *model, const StringVec *texts, Facets *facets,
                 Diagnostics *diag);

/* `suite` may be NULL. NULL after reporting that the model has no initial state; a fault in a later
 * one is a warning. */
StateGraph *model_state_graph(Arena *arena, const Model *model, const Facets *facets,
                              const Suite *suite, GraphLimits limits, Budget *budget,
                              Diagnostics *diag);

#endif

/* The closed twin of an open model, in which the test decides all that the system would. What a
 * call chooses, and which of its outcomes it takes, are further arguments. The system's steps and
 * timers are called like any operation, at any time, and `wait` only adds to `now`.
 *
 * So the twin can do all that the model can, at no higher cost, and more. Its operations, cases and
 * cells are numbered alike, but the cells of the timers are left off. */
#ifndef FRONTEND_MODEL_CLOSED_H
#define FRONTEND_MODEL_CLOSED_H

#include "frontend/model/model.h"

/* What keeps an open model from having such a twin. */
Usage obstacle_to_closing(const Model *model);

const Model *model_closed(Arena *arena, const Model *model);

#endif

/* A guess, made without compiling, at how many conditions the ground task of a model will have.
 * It only decides which engine goes first, and is mostly too high. */
#ifndef FRONTEND_EXPORT_PDDL_TASK_SIZE_H
#define FRONTEND_EXPORT_PDDL_TASK_SIZE_H

#include "frontend/model/model.h"

double ground_size_of_calls(const Model *model);

/* Operations on whole sequences, sets and maps become tables, with a row for each value. */
double ground_size_of_tables(const Model *model);

#endif

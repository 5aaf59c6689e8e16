/* Reading PDDL. Each function returns NULL after reporting what is wrong. */
#ifndef PDDL_READ_H
#define PDDL_READ_H

#include "base/diag.h"
#include "pddl/task.h"

PddlTask *pddl_read(Arena *arena, const Source *domain, const Source *problem, Diagnostics *diag);
PddlTask *pddl_read_files(Arena *arena, const char *domain_path, const char *problem_path,
                          Diagnostics *diag);

#endif

/* Reading PDDL. Each function returns NULL after reporting what is wrong. */
#ifndef PDDL_READ_H
#define PDDL_READ_H

#include "base/diag.h"
#include "pddl/task.h"

enum {
    PDDL_MAX_VARIABLES = 1000,  /* in scope at one place */
    PDDL_MAX_RULE_DEPTH = 1000, /* derived predicates that are each defined by the next */
};

/* The greatest cost that a number in a task may state; sums have 64 bits. */
#define PDDL_MAX_COST INT64_C(1000000000000000)

PddlTask *pddl_read(Arena *arena, const Source *domain, const Source *problem, Diagnostics *diag);
PddlTask *pddl_read_files(Arena *arena, const char *domain_path, const char *problem_path,
                          Diagnostics *diag);

#endif

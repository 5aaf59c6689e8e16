/* A domain, with the files "problem" and "plan". */
#include "pddl/plan_read.h"
#include "pddl/print.h"
#include "pddl/read.h"
#include "pddl/validate.h"
#include "search/planner.h"
#include "tests/fuzz/harness.h"

static void print_and_read_again(Fuzzing *fuzzing, const PddlTask *task)
{
    Arena *arena = fuzzing->arena;
    Text domain = text_new(arena), problem = text_new(arena);
    pddl_print_domain(&domain, task);
    pddl_print_problem(&problem, task);
    fuzz_demand(fuzzing,
                pddl_read(arena, source_from_string(arena, "domain", text_string(&domain)),
                          source_from_string(arena, "problem", text_string(&problem)),
                          fuzzing->diag) != NULL,
                "a printed task can be read");
}

static void validate(Fuzzing *fuzzing, const PddlTask *task)
{
    const Source *source = fuzz_source(fuzzing, "plan");
    const Plan *plan = source ? plan_read(fuzzing->arena, task, source, fuzzing->diag) : NULL;
    if (!plan)
        return;
    const Validation validation = pddl_validate(fuzzing->arena, task, plan);
    if (!validation.valid)
        validation_message(fuzzing->arena, task, plan, &validation);
}

void fuzz_pddl(Fuzzing *fuzzing)
{
    const Source *domain = fuzz_source(fuzzing, "main");
    const Source *problem = fuzz_source(fuzzing, "problem");
    if (!domain || !problem)
        return;
    const PddlTask *task = pddl_read(fuzzing->arena, domain, problem, fuzzing->diag);
    fuzz_demand(fuzzing, task || fuzzing->diag->error_count > 0, "a refusal has a message");
    if (!task)
        return;
    print_and_read_again(fuzzing, task);
    validate(fuzzing, task);
    const PlanResult result =
        planner_solve(fuzzing->arena, task, &(PlannerOptions){0}, fuzzing->budget);
    fuzz_demand(fuzzing, result.status != PLAN_BROKEN, result.message);
}

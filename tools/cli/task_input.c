#include "tools/cli/task_input.h"

#include "base/tunables.h"
#include "frontend/model/sample.h"
#include "testgen/reach/narrowing.h"
#include "testgen/reach/reach.h"

enum { STATES_FOR_TIMES = 4 }; /* without a target, the times of their steps are tabulated */

static Steps first_steps(Invocation *cli, Reach *reach, const Model *model)
{
    GraphCursor cursor = graph_cursor(cli->arena, reach_graph(reach));
    Interpreter *interp = interp_new(cli->arena, model);
    Steps steps = {0};
    for (Visit visit;
         cursor.visited < STATES_FOR_TIMES && cursor_next(&cursor, &cli->budget, &visit);)
        interp_enabled_steps(interp, cli->arena, state_copy(cli->arena, model, visit.state),
                             &cli->budget, &steps);
    return steps;
}

/* Returns what the steps are, in words; NULL if the target cannot be decided. */
static const char *steps_to_keep(Invocation *cli, const Model *model, Reach *reach,
                                 const CompileRequest *request, Steps *steps)
{
    if (request->goal_count == 0) {
        *steps = first_steps(cli, reach, model);
        return "its first steps pass through";
    }
    Diagnostics aside = diag_new(cli->arena);
    const Preamble *preamble =
        reach_find(reach, cli->arena, request->goals, 1, &cli->budget, &aside);
    if (!preamble || preamble->status == PREAMBLE_UNKNOWN)
        return NULL;
    *steps = path_steps(cli->arena, preamble->path);
    if (preamble->status == PREAMBLE_FOUND && preamble->has_call)
        VEC_PUSH(cli->arena, steps, preamble->call);
    return preamble->status == PREAMBLE_FOUND ? "a preamble passes through" : "it starts with";
}

static bool has_untried_argument(const Model *model, const Steps *steps)
{
    for (size_t i = 0; i < steps->count; i++) {
        const Call *call = &steps->items[i].call;
        const Operation *operation = &model->operations.items[call->operation];
        for (size_t k = 0; !operation->is_internal && k < operation->params.count; k++) {
            const Local *param = operation->params.items[k];
            if (param_sampling(param) == SAMPLING_BOUNDARY &&
                value_find(param->arguments.items, param->arguments.count, call->arguments[k]) ==
                    NO_INDEX)
                return true;
        }
    }
    return false;
}

/* NULL leaves the whole model's task standing, or the objections to it. That task has only boundary
 * values for wide arguments, which may not do for the target. */
static const Compiled *compile_narrowed(Invocation *cli, const Model *model, Reach *reach,
                                        CompileRequest request, const Compiled *whole)
{
    Steps steps;
    const char *kept = steps_to_keep(cli, model, reach, &request, &steps);
    if (!kept || (whole && !has_untried_argument(model, &steps)))
        return NULL;
    Diagnostics aside = diag_new(cli->arena);
    request.graph = NULL;
    const Compiled *compiled =
        compile_model(cli->arena, model_narrowed_to(cli->arena, model, request.start, &steps),
                      &request, &cli->budget, &aside);
    if (compiled)
        compiled->task->domain_comment = string_format(
            cli->arena,
            "%s\nThe model has too many values to tabulate. This task has only\nthose that %s, "
            "and boundary values where they fit.",
            compiled->task->domain_comment, kept);
    return compiled;
}

static const Compiled *compile_somehow(Invocation *cli, const Model *model, Reach *reach,
                                       const CompileRequest *request)
{
    const Diagnostics before = *cli->diag;
    const Compiled *whole = compile_model(cli->arena, model, request, &cli->budget, cli->diag);
    const bool is_final = whole ? request->goal_count == 0 || reach_graph_is_exact(reach)
                                : request->goal_count == 0 && model->now == NO_INDEX;
    if (is_final || cli->budget.reached != LIMIT_NONE)
        return whole;
    const Compiled *narrowed = compile_narrowed(cli, model, reach, *request, whole);
    if (narrowed) {
        cli->diag->list.count = before.list.count;
        cli->diag->error_count = before.error_count;
        cli->diag->worst = before.worst;
    }
    return narrowed ? narrowed : whole;
}

const Compiled *cli_compile(Invocation *cli, const Model *model, const Goal *goal)
{
    Outcome reset;
    if (!interp_start(interp_new(cli->arena, model), cli->arena, &reset, cli->diag))
        return NULL;
    const ReachOptions options = reach_defaults(cli->arena);
    Reach *reach = reach_new(cli->arena, model, reset.state, &options);
    Budget part = budget_part(&cli->budget, WORK_SURVEY_FOR_EXPORT);
    const bool *is_ambiguous = reach_survey(reach, &part, cli->diag);
    if (!is_ambiguous)
        return NULL;
    budget_settle(&cli->budget, &part);
    const CompileRequest request = {reset.state, goal, goal ? 1 : 0, is_ambiguous,
                                    reach_graph(reach)};
    const Compiled *compiled = compile_somehow(cli, model, reach, &request);
    if (!compiled && cli->budget.reached != LIMIT_NONE)
        diag_warning(cli->diag, NOWHERE, "gave up compiling at %s",
                     limit_name(cli->budget.reached));
    return compiled;
}

#include "tools/cli/task_input.h"

#include "base/tunables.h"
#include "testgen/reach/reach.h"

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
    const Compiled *compiled = compile_model(cli->arena, model, &request, &cli->budget, cli->diag);
    if (!compiled && cli->budget.reached != LIMIT_NONE)
        diag_warning(cli->diag, NOWHERE, "gave up compiling at %s",
                     limit_name(cli->budget.reached));
    return compiled;
}

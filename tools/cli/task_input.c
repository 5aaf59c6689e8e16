#include "tools/cli/task_input.h"

#include "base/tunables.h"
#include "frontend/export/pddl/survey.h"

const Compiled *cli_compile(Invocation *cli, const Model *model, const Goal *goal)
{
    Outcome reset;
    Survey survey;
    Budget part = budget_part(&cli->budget, WORK_SURVEY_FOR_EXPORT);
    if (!interp_start(interp_new(cli->arena, model), cli->arena, &reset, cli->diag) ||
        !survey_model(cli->arena, model, reset.state, &part, &survey, cli->diag))
        return NULL;
    budget_settle(&cli->budget, &part);
    const CompileRequest request = {reset.state, goal, goal ? 1 : 0, survey.is_ambiguous};
    const Compiled *compiled = compile_model(cli->arena, model, &request, &cli->budget, cli->diag);
    if (!compiled && cli->budget.reached != LIMIT_NONE)
        diag_warning(cli->diag, NOWHERE, "gave up compiling at %s",
                     limit_name(cli->budget.reached));
    return compiled;
}

#include "tools/cli/planner_input.h"

const Option planner_options[] = {
    {"fast", OPTION_FLAG, .help = "take any preamble; skip the proof that it is shortest"},
    {"search", OPTION_TEXT, "NAME", .help = "the search algorithm, as for 'plan'"},
    {"heuristic", OPTION_TEXT, "NAME", .help = "the heuristic, as for 'plan'"},
    {"effort", OPTION_INTEGER, "N", "work N times as long before giving up", .fallback = "1",
     .least = 1, .most = 1000},
    {0},
};

Planner *cli_planner(Invocation *cli)
{
    const PlannerOptions options = {.fast = cli_given(cli, "fast"),
                                    .search = cli_text(cli, "search"),
                                    .heuristic = cli_text(cli, "heuristic"),
                                    .effort = (unsigned)cli_integer(cli, "effort")};
    return planner_check_options(&options, cli->diag) ? planner_builtin(cli->arena, &options)
                                                      : NULL;
}

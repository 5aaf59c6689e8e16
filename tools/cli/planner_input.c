#include "tools/cli/planner_input.h"

#include "mtcore/metamorphic/finding.h"
#include "mtcore/preambles/audited.h"
#include "tools/cli/check_input.h"

const Option planner_options[] = {
    {"engine", OPTION_TEXT, "NAME", "use only this one to find preambles", .fallback = "auto",
     .choices = "auto|explorer|planner|solver"},
    {"fast", OPTION_FLAG, .help = "take any preamble; skip the proof that it is shortest"},
    {"search", OPTION_TEXT, "NAME", .help = "the search algorithm, as for 'plan'"},
    {"heuristic", OPTION_TEXT, "NAME", .help = "the heuristic, as for 'plan'"},
    {"effort", OPTION_INTEGER, "N", "work N times as long before giving up", .fallback = "1",
     .least = 1, .most = 1000},
    RUNNER_OPTIONS,
    {"check-optimality", OPTION_FLAG, .help = "test that the planner's preambles are the shortest"},
    {0},
};

/* As --planner would name it. */
static const char *builtin_name(Arena *arena, const PlannerOptions *options)
{
    const char *search = options->search ? options->search : options->fast ? "greedy" : "astar";
    if (options->heuristic)
        return string_format(arena, "builtin:%s-%s", search, options->heuristic);
    return string_format(arena, "builtin:%s",
                         options->search ? search
                         : options->fast ? "fast"
                                         : "optimal");
}

static Planner *cli_planner(Invocation *cli)
{
    const PlannerOptions options = {.fast = cli_given(cli, "fast"),
                                    .search = cli_text(cli, "search"),
                                    .heuristic = cli_text(cli, "heuristic"),
                                    .effort = (unsigned)cli_integer(cli, "effort")};
    const bool is_ours = !cli_given(cli, "planner");
    if (!is_ours && (options.fast || options.search || options.heuristic)) {
        diag_error(cli->diag, NOWHERE, "--fast, --search and --heuristic do not go with --planner");
        return NULL;
    }
    if (!planner_check_options(&options, cli->diag))
        return NULL;
    const char *name = is_ours ? builtin_name(cli->arena, &options) : cli_text(cli, "planner");
    const PreambleSource source = {planner_spec_parse(cli->arena, name, ".", NOWHERE, cli->diag),
                                   is_ours, planner_builtin(cli->arena, &options),
                                   cli_run_limits(cli), cli->jobs};
    if (!source.spec)
        return NULL;
    if (cli_given(cli, "check-optimality"))
        return planner_audited(cli->arena, &source, USUAL_FINDINGS_FOLDER);
    return is_ours ? source.ours : planner_outside(cli->arena, &source);
}

static EngineChoice engine_named(const char *name)
{
    static const char *const names[] = {[ENGINE_AUTO] = "auto",
                                        [ENGINE_EXPLORER] = "explorer",
                                        [ENGINE_PLANNER] = "planner",
                                        [ENGINE_SOLVER] = "solver"};
    EngineChoice engine = ENGINE_SOLVER;
    while (engine != ENGINE_AUTO && !string_equal(names[engine], name))
        engine--;
    return engine;
}

ReachOptions cli_reach_options(Invocation *cli)
{
    const ReachOptions options = {
        engine_named(cli_text(cli, "engine")),
        cli_planner(cli),
        .planner_first = cli_given(cli, "planner") || cli_given(cli, "search") ||
                         cli_given(cli, "heuristic") || cli_given(cli, "check-optimality"),
        .fast = cli_given(cli, "fast"),
        .effort = (uint32_t)cli_integer(cli, "effort"),
    };
    if (!options.planner_first || options.engine == ENGINE_AUTO || options.engine == ENGINE_PLANNER)
        return options;
    diag_error(cli->diag, NOWHERE, "--engine %s uses no planner, so options for one do not apply",
               cli_text(cli, "engine"));
    return (ReachOptions){0};
}

bool cli_judge_planner(Invocation *cli, const Audit *audit)
{
    if (!audit || !audit->is_finding)
        return true;
    diag_finding(cli->diag, NOWHERE, "the planner fails the check of optimality: %s",
                 audit->verdict);
    return false;
}

#include "tools/cli/check_input.h"

enum { MOST_FOLLOW_UPS = 10000, MOST_STATES = 1000000, MOST_EFFORT = 1000000 };

const Option check_options[] = {
    RUNNER_OPTIONS,
    {"select", OPTION_TEXT, "NAME", "how to choose the states that follow-ups start from",
     .fallback = "cheaper-plan", .choices = SELECTION_CHOICES},
    {"follow-ups", OPTION_INTEGER, "N", "how many such states", .fallback = "4", .least = 1,
     .most = MOST_FOLLOW_UPS},
    {"relations", OPTION_TEXT, "LIST",
     "what to check (default: all; with a selection of the paper's, reachable-state)"},
    {"states", OPTION_INTEGER, "N", "how many states to generate and choose from",
     .fallback = "500", .least = 1, .most = MOST_STATES},
    {"mutants", OPTION_TEXT, "LIST",
     "the guides, as in f3-h2,f5-h1, or all (default: the paper's 22)"},
    {"cache", OPTION_TEXT, "FOLDER", "keep the mutants' results there for later runs"},
    {"effort", OPTION_INTEGER, "N", "about how many seconds of work to spend on a cheaper plan",
     .fallback = "5", .least = 1, .most = MOST_EFFORT},
    {"stable-states", OPTION_FLAG,
     .help = "start follow-ups only before steps that cost something"},
    {0},
};

const PlannerSpec *cli_planner_spec(Invocation *cli)
{
    if (cli_given(cli, "planner"))
        return planner_spec_parse(cli->arena, cli_text(cli, "planner"), ".", NOWHERE, cli->diag);
    diag_error(cli->diag, NOWHERE, "'%s' needs --planner", cli->command->name);
    diag_hint(cli->diag, "for example: prestate %s", cli->command->example);
    return NULL;
}

RunLimits cli_run_limits(const Invocation *cli)
{
    return (RunLimits){cli_real(cli, "planner-time-limit"),
                       arena_runtime(cli->arena)->memory_limit};
}

/* A bit for each of `names` that the option's list has; "all" has all. */
static uint32_t chosen_set(Invocation *cli, const char *option, const StringVec *names)
{
    const StringVec chosen = string_split(cli->arena, cli_text(cli, option), ',');
    uint32_t set = 0;
    for (size_t i = 0; i < chosen.count; i++) {
        const Index found = string_vec_find(names, chosen.items[i]);
        if (string_equal(chosen.items[i], "all")) {
            set |= (1U << names->count) - 1;
        } else if (found != NO_INDEX) {
            set |= 1U << found;
        } else {
            diag_error(cli->diag, NOWHERE, "--%s cannot have '%s'", option, chosen.items[i]);
            diag_suggest(cli->diag, chosen.items[i], names->items, names->count);
        }
    }
    return set;
}

static RelationSet chosen_relations(Invocation *cli, Selection selection)
{
    const StringVec names = string_split(cli->arena, RELATION_CHOICES, '|');
    if (cli_given(cli, "relations"))
        return chosen_set(cli, "relations", &names);
    return selection == SELECT_CHEAPER_PLAN ? ALL_RELATIONS : 1U << RELATION_REACHABLE_STATE;
}

static MutantSet chosen_mutants(Invocation *cli)
{
    StringVec names = {0};
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        VEC_PUSH(cli->arena, &names, mutant_name(cli->arena, mutant));
    return cli_given(cli, "mutants") ? chosen_set(cli, "mutants", &names) : mutants_of_paper();
}

bool cli_check_options(Invocation *cli, CheckOptions *options)
{
    const size_t errors_before = cli->diag->error_count;
    const StringVec selections = string_split(cli->arena, SELECTION_CHOICES, '|');
    *options = check_options_usual(cli_planner_spec(cli), cli_run_limits(cli));
    options->selection = (Selection)string_vec_find(&selections, cli_text(cli, "select"));
    options->relations = chosen_relations(cli, options->selection);
    options->follow_up_count = (size_t)cli_integer(cli, "follow-ups");
    options->state_count = (size_t)cli_integer(cli, "states");
    options->guides = chosen_mutants(cli);
    options->stable_only = cli_given(cli, "stable-states");
    options->work = (uint64_t)cli_integer(cli, "effort") * WORK_PER_SECOND;
    options->cache_folder = cli_text(cli, "cache");
    options->seed = cli->seed;
    options->jobs = cli->jobs;
    return cli->diag->error_count == errors_before;
}

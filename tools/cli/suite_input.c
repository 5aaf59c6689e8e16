#include "tools/cli/suite_input.h"

#include "base/tunables.h"
#include "frontend/default_bounds.h"
#include "testgen/suite/changes.h"
#include "testgen/suite/generate.h"
#include "testgen/suite/regressions.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"

#include <math.h>

enum { MOST_WALKS = 100000, LONGEST_WALK = 1000000, MOST_EXTRA_STATES = 1000 };

const Option suite_options[] = {
    {"cover", OPTION_TEXT, "LIST",
     "of: operations, goals, transitions, states, tags, clauses, refusals, multiobjects, "
     "boundaries, effects, variety, mutants, confusions, rereads, deadlines, outputs, scenarios "
     "(these are the default); "
     "pairwise, transition-pairs, operation-pairs; default, all, none; complete, races"},
    {"extra-states", OPTION_INTEGER, "K",
     "with --cover complete: the system may have K more states", .most = MOST_EXTRA_STATES},
    {"style", OPTION_TEXT, "STYLE", "independent short tests, or few long ones",
     .fallback = "short", .choices = "short|tour"},
    {"preamble", OPTION_TEXT, "KIND",
     "reach prestates by calls, set them, or set those that calls do not reach",
     .fallback = "natural", .choices = "natural|artificial|mixed"},
    {"random", OPTION_INTEGER, "N", "add N random walks", .most = MOST_WALKS},
    {"walk-length", OPTION_INTEGER, "N", "the calls in a random walk", .fallback = "100",
     .least = 1, .most = LONGEST_WALK},
    {"changed-since", OPTION_TEXT, "OLD_MODEL", "keep only the tests that the edit touches"},
    {"failures", OPTION_TEXT, "FILE",
     .help = "the stored failures, which are tried first; for shop.yaml, shop.failures.json"},
    {"why-not", OPTION_FLAG, .help = "explain every unreachable target, and try harder"},
    {"allow-unknown", OPTION_FLAG, .help = "exit with 0 though derived targets stay undecided"},
    {"fail-under", OPTION_REAL, "PERCENT", "exit with 1 if less of the targets is covered",
     .most = 100},
    {0},
};

static bool read_options(Invocation *cli, SuiteOptions *options)
{
    const size_t errors_before = cli->diag->error_count;
    const bool is_tour = string_equal(cli_text(cli, "style"), "tour");
    const char *preamble = cli_text(cli, "preamble");
    *options = (SuiteOptions){
        .criteria =
            criteria_named(cli->arena, cli_given(cli, "cover") ? cli_text(cli, "cover") : "default",
                           is_tour, cli->diag),
        .style = is_tour ? STYLE_TOUR : STYLE_SHORT,
        .preambles = string_equal(preamble, "natural")      ? PREAMBLES_NATURAL
                     : string_equal(preamble, "artificial") ? PREAMBLES_ARTIFICIAL
                                                            : PREAMBLES_MIXED,
        .walk_count = (size_t)cli_integer(cli, "random"),
        .walk_length = (size_t)cli_integer(cli, "walk-length"),
        .extra_states = (size_t)cli_integer(cli, "extra-states"),
        .explain_all = cli_given(cli, "why-not"),
        .seed = cli->seed,
        .reach = cli_reach_options(cli),
    };
    if (cli_given(cli, "extra-states") && cli->diag->error_count == errors_before &&
        !criteria_have(options->criteria, "complete")) {
        diag_error(cli->diag, NOWHERE, "--extra-states is for complete suites");
        diag_hint(cli->diag, "add --cover complete");
    }
    return cli->diag->error_count == errors_before;
}

/* A machine that the old file did not have is new in all its tests. */
static const Suite *keep_touched(Invocation *cli, const Suite *suite, const ModelFile *old)
{
    for (size_t i = 0; i < old->models.count; i++) {
        const Model *model = old->models.items[i];
        if (old->models.count == 1 || string_equal(model->name, suite->model->name))
            return suite_filter(cli->arena, suite, tests_touched_since(cli->arena, suite, model));
    }
    return suite;
}

/* The model without its default bounds, if they are all that rules out one of its own targets. */
static const Model *roomier_model(Invocation *cli, const Suite *suite, const SuiteOptions *options)
{
    Goals goals = {0};
    StringVec names = {0};
    for (size_t i = 0; default_bounds_may_block(suite->model) && i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        if (target->is_declared && target->status == TARGET_UNREACHABLE &&
            target->goals.count > 0 && !target->goals.items[0].condition) {
            VEC_PUSH(cli->arena, &goals, target->goals.items[0]);
            VEC_PUSH(cli->arena, &names, target->name);
        }
    }
    const Model *model =
        goals.count > 0 ? model_without_default_bounds(cli->arena, suite->model) : NULL;
    if (!model)
        return NULL;
    const Outcome reset = interp_reset(interp_new(cli->arena, model), cli->arena);
    Budget budget = budget_part(&cli->budget, WORK_BEYOND_DEFAULT_BOUNDS);
    const Preamble *found =
        reset.kind != OUTCOME_TAKEN
            ? NULL
            : reach_find_aside(reach_new(cli->arena, model, reset.state, &options->reach),
                               cli->arena, &goals, &budget);
    budget_settle(&cli->budget, &budget);
    for (size_t i = 0; found && i < goals.count; i++) {
        if (found[i].status == PREAMBLE_FOUND) {
            cli_note_unbounded(cli, names.items[i]);
            return model;
        }
    }
    return NULL;
}

static Suites generate_each(Invocation *cli, const Model *const *models, size_t count,
                            bool may_lift_bounds)
{
    SuiteOptions options;
    const char *old_path = cli_text(cli, "changed-since");
    const ModelFile *old = old_path ? cli_model_file(cli, old_path) : NULL;
    Suites suites = {0};
    if (!read_options(cli, &options) || (old_path && !old))
        return suites;
    for (size_t i = 0; i < count; i++) {
        cli_print_messages(cli);
        cli_progress(cli, "planning the tests of %s", models[i]->name);
        const Suite *suite =
            suite_generate(cli->arena, models[i], &options, &cli->budget, cli->diag);
        const Model *roomier =
            suite && may_lift_bounds ? roomier_model(cli, suite, &options) : NULL;
        if (roomier)
            suite = suite_generate(cli->arena, roomier, &options, &cli->budget, cli->diag);
        if (!suite)
            return (Suites){0};
        VEC_PUSH(cli->arena, &suites, old ? keep_touched(cli, suite, old) : suite);
    }
    return suites;
}

const Suite *cli_suite(Invocation *cli, const Model *model)
{
    const Suites suites = generate_each(cli, &model, 1, false);
    return suites.count > 0 ? suites.items[0] : NULL;
}

const char *cli_failures_path(Invocation *cli, const char *model_path)
{
    return cli_given(cli, "failures") ? cli_text(cli, "failures")
                                      : regressions_path(cli->arena, model_path);
}

Suites cli_suites(Invocation *cli, const char *path)
{
    const ModelFile *file = cli_model_file(cli, path);
    const Doc *stored =
        file ? regressions_read(cli->arena, cli_failures_path(cli, path), cli->diag) : NULL;
    if (!stored)
        return (Suites){0};
    const Suites suites = generate_each(cli, file->models.items, file->models.count, true);
    for (size_t i = 0; i < suites.count; i++)
        suites.items[i] = suite_with_regressions(cli->arena, suites.items[i], stored, cli->diag);
    return suites;
}

ExitCode cli_judge_coverage(Invocation *cli, const Suites *suites)
{
    const SuiteCounts counts = suites_count(suites);
    const double percent = suite_percent_covered(counts);
    if (!cli_judge_planner(cli, suites->items[0]->audit))
        return EXIT_FINDING;
    if (percent < cli_real(cli, "fail-under")) {
        diag_finding(cli->diag, NOWHERE,
                     "%.1f%% of the targets are covered, and --fail-under asks for %s%%",
                     floor(10 * percent) / 10, cli_text(cli, "fail-under"));
        return EXIT_FINDING;
    }
    const size_t unknown =
        cli_given(cli, "allow-unknown") ? counts.declared_unknown : counts.unknown;
    return unknown > 0 || cli->budget.reached != LIMIT_NONE ? EXIT_GAVE_UP : EXIT_DONE;
}

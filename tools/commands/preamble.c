/* prestate preamble: the shortest way to one target. */
#include "base/tunables.h"
#include "frontend/default_bounds.h"
#include "frontend/semantics/bounds.h"
#include "frontend/semantics/certainty.h"
#include "frontend/semantics/documents.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"
#include "tools/cli/target_input.h"
#include "tools/commands/commands.h"

#include <inttypes.h>

static bool is_certain(Arena *arena, const Model *model, State start, const Preamble *preamble)
{
    Steps steps = path_steps(arena, preamble->path);
    if (preamble->has_call)
        VEC_PUSH(arena, &steps, preamble->call);
    return steps_are_certain(interp_new(arena, model), arena, start, &steps, preamble->has_call);
}

static void print_last_step(Invocation *cli, const Model *model, const Step *step)
{
    if (model_is_open(model))
        cli_print(cli, "\nThen %s%s\n",
                  model->operations.items[step->call.operation].by == BY_TEST ? "call " : "",
                  describe_step(cli->arena, model, step));
    else
        cli_print(cli, "\nThen call %s\n", describe_call(cli->arena, model, &step->call));
}

static void print_found(Invocation *cli, const Model *model, State start, const Goal *goal,
                        const Preamble *preamble)
{
    const Steps way = path_steps(cli->arena, preamble->path);
    cli_print(cli, "%s for %s: %s",
              preamble->shortest ? "Shortest preamble" : "A preamble (not proved shortest)",
              goal->name, string_counted(cli->arena, way.count, "step"));
    if (preamble->cost != (int64_t)way.count)
        cli_print(cli, ", cost %" PRId64, preamble->cost);
    Text steps = text_new(cli->arena);
    describe_steps(&steps, model, start, &way, HIDDEN_LEFT_OUT);
    cli_print(cli, "\n%s%s", steps.length > 0 ? "\n" : "", text_string(&steps));
    if (preamble->has_call)
        print_last_step(cli, model, &preamble->call);
    if (!is_certain(cli->arena, model, start, preamble))
        cli_print(cli, "\nNot certain: the system may take another way.\n");
}

static void print_text(Invocation *cli, const Model *model, State start, const Goal *goal,
                       const Preamble *preamble)
{
    if (preamble->status == PREAMBLE_FOUND) {
        print_found(cli, model, start, goal, preamble);
    } else if (preamble->status == PREAMBLE_UNKNOWN) {
        cli_print(cli, "Unknown whether %s can be reached: %s\n", goal->name,
                  preamble_why_unknown(cli->arena, preamble));
    } else {
        const StringVec bounds = describe_bounds_and_samples(cli->arena, model, SAMPLES_IN_WORDS);
        cli_print(cli, "Unreachable: %s%s\n", goal->name,
                  bounds.count > 0 ? ", within these bounds and samples:" : "");
        for (size_t i = 0; i < bounds.count; i++)
            cli_print(cli, "  %s\n", bounds.items[i]);
    }
}

static void print_json(Invocation *cli, const Model *model, State start, const Goal *goal,
                       const Preamble *preamble, const Audit *audit)
{
    static const char *const statuses[] = {[PREAMBLE_UNKNOWN] = "unknown",
                                           [PREAMBLE_FOUND] = "found",
                                           [PREAMBLE_UNREACHABLE] = "unreachable"};
    Doc *result = cli_json_new(cli);
    doc_put_string(result, "target", goal->name);
    doc_put_string(result, "status", statuses[preamble->status]);
    doc_put_bool(result, "shortest", preamble->shortest);
    doc_put_bool(result, "certain",
                 preamble->status == PREAMBLE_FOUND &&
                     is_certain(cli->arena, model, start, preamble));
    doc_put(result, "cost",
            preamble->status == PREAMBLE_FOUND ? doc_integer(cli->arena, preamble->cost)
                                               : doc_null(cli->arena));
    const Steps way = path_steps(cli->arena, preamble->path);
    Doc *steps = doc_put_list(result, "steps");
    for (size_t i = 0; i < way.count; i++)
        doc_push(steps, step_doc(cli->arena, model, &way.items[i], HIDDEN_LEFT_OUT));
    if (preamble->has_call)
        doc_put(result, "call", step_doc(cli->arena, model, &preamble->call, HIDDEN_LEFT_OUT));
    if (preamble->status == PREAMBLE_UNREACHABLE) {
        const StringVec bounds = describe_bounds_and_samples(cli->arena, model, SAMPLES_IN_WORDS);
        doc_put(result, "bounds", doc_strings(cli->arena, &bounds));
    }
    if (preamble->status == PREAMBLE_UNKNOWN)
        doc_put_string(result, "why", preamble_why_unknown(cli->arena, preamble));
    doc_put_count(result, "expanded", preamble->statistics.expanded);
    doc_put_count(result, "stored", preamble->statistics.stored);
    if (audit)
        audit_to_doc(result, audit);
    cli_print_json(cli, result);
}

static void print_audit(Invocation *cli, const Audit *audit)
{
    Text text = text_new(cli->arena);
    audit_summarise(&text, audit);
    cli_print(cli, "\n%s", text_string(&text));
}

/* A preamble in the same model without its default bounds, which then takes the model's place. */
static const Preamble *find_unbounded(Invocation *cli, const ReachOptions *options,
                                      const Model **model, Goal *goal, Outcome *reset)
{
    const Model *roomier = model_without_default_bounds(cli->arena, *model);
    Goal same;
    if (!roomier || !cli_target(cli, roomier, &same))
        return NULL;
    const Outcome start = interp_reset(interp_new(cli->arena, roomier), cli->arena);
    Budget budget = budget_part(&cli->budget, WORK_BEYOND_DEFAULT_BOUNDS);
    const Preamble *found =
        start.kind != OUTCOME_TAKEN
            ? NULL
            : reach_find_aside(reach_new(cli->arena, roomier, start.state, options), cli->arena,
                               &(Goals){&same, 1, 1}, &budget);
    budget_settle(&cli->budget, &budget);
    if (!found || found->status != PREAMBLE_FOUND)
        return NULL;
    cli_note_unbounded(cli, "the target");
    *model = roomier;
    *goal = same;
    *reset = start;
    return found;
}

static ExitCode run(Invocation *cli)
{
    const Model *model = cli_model(cli, cli->operands.items[0]);
    const ReachOptions options = cli_reach_options(cli);
    const Planner *planner = options.planner;
    Goal goal;
    Outcome reset;
    if (!model || !planner || !cli_target(cli, model, &goal) ||
        !interp_start(interp_new(cli->arena, model), cli->arena, &reset, cli->diag))
        return cli_failed(cli);
    goal.is_written = goal.matters_most = true;
    const Preamble *preamble = preambles_find(cli->arena, model, reset.state, &(Goals){&goal, 1, 1},
                                              &options, &cli->budget, cli->diag);
    if (!preamble)
        return cli_failed(cli);
    const bool may_be_blocked = preamble->status == PREAMBLE_UNREACHABLE &&
                                (cli_given(cli, "where") || default_bounds_may_block(model));
    const Preamble *beyond =
        may_be_blocked ? find_unbounded(cli, &options, &model, &goal, &reset) : NULL;
    preamble = beyond ? beyond : preamble;
    const Preamble at_reset = {PREAMBLE_FOUND, .shortest = true, .state = reset.state};
    if (goal.fired != NO_INDEX && !goal.condition &&
        index_vec_find(&reset.fired, goal.fired) != NO_INDEX)
        preamble = &at_reset;
    if (cli->json)
        print_json(cli, model, reset.state, &goal, preamble, planner->audit);
    else
        print_text(cli, model, reset.state, &goal, preamble);
    if (!cli->json && planner->audit)
        print_audit(cli, planner->audit);
    if (!cli_judge_planner(cli, planner->audit))
        return EXIT_FINDING;
    return preamble->status == PREAMBLE_FOUND     ? EXIT_DONE
           : preamble->status == PREAMBLE_UNKNOWN ? EXIT_GAVE_UP
                                                  : EXIT_FINDING;
}

const Command preamble_command = {
    "preamble",
    "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "find the shortest way to an operation, a transition, a goal or a condition",
    .example = "preamble models/hotel.yaml --operation pay",
    .options = {target_options, planner_options, model_options},
    .run = run,
};

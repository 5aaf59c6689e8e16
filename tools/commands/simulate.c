/* prestate simulate: plays calls on the interpreter. */
#include "base/attempt.h"
#include "frontend/language/call_parse.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/documents.h"
#include "tools/cli/model_input.h"
#include "tools/commands/commands.h"

enum { OTHER_OUTCOMES_SHOWN = 8 };

static const Option options[] = {
    {"hidden", OPTION_FLAG, NULL, "also show what tests cannot observe"},
    {0},
};

typedef struct {
    Invocation *cli;
    const Model *model;
    Interpreter *interp;
    Evaluator *evaluator;
    State state;
    Steps steps;
    bool *is_reported; /* for each invariant */
    size_t calls_made; /* of those that were given; the steps may have more */
    bool is_complete;
    Text others; /* the outcomes that were not taken */
} Simulation;

static void check_invariants(Simulation *simulation)
{
    Invocation *cli = simulation->cli;
    const size_t made = simulation->calls_made;
    const char *when = made == 0 ? "at reset" : string_format(cli->arena, "after call %zu", made);
    for (size_t i = 0; i < simulation->model->invariants.count; i++) {
        const NamedCondition *invariant = &simulation->model->invariants.items[i];
        Value holds = NULL_VALUE;
        if (simulation->is_reported[i])
            continue;
        if (!eval_expr(simulation->evaluator, invariant->condition, simulation->state, &holds)) {
            const Fault fault = eval_fault(simulation->evaluator, cli->arena);
            diag_finding(cli->diag, fault.position, "%s, %s", when, fault.message);
        } else if (!value_is_true(holds)) {
            diag_finding(cli->diag, invariant->position, "%s, the invariant '%s' is broken", when,
                         invariant->name);
        }
        simulation->is_reported[i] = !value_is_true(holds);
    }
}

static bool passes_lapsed_name(const Simulation *simulation, const Call *call)
{
    const Model *model = simulation->model;
    const Locals *params = call_params(model, call);
    for (size_t i = 0; i < params->count; i++) {
        const Type *type = params->items[i]->type;
        if (type->kind == TYPE_STALE &&
            !value_is_true(simulation->state.cells[cell_of_stale(model, type->class)]))
            return true;
    }
    return false;
}

/* Whether the simulation can go on after it. */
static bool judge(const Simulation *simulation, const Step *step)
{
    Invocation *cli = simulation->cli;
    const Model *model = simulation->model;
    const Outcome *outcome = &step->outcome;
    const Operation *operation = &model->operations.items[step->call.operation];
    const char *call = string_format(cli->arena, "call %zu, %s,", simulation->calls_made,
                                     describe_call(cli->arena, model, &step->call));
    if (outcome->kind == OUTCOME_NOT_ENABLED && operation->by != BY_TEST) {
        diag_error(cli->diag, operation->position, "%s is no step that the system can take here",
                   call);
        return false;
    }
    if (outcome->kind == OUTCOME_NOT_ENABLED && operation->otherwise == OTHERWISE_UNDEFINED)
        diag_warning(cli->diag, operation->position,
                     "%s is not enabled, and the model leaves undefined what happens then", call);
    if (outcome->kind == OUTCOME_TAKEN || outcome->kind == OUTCOME_NOT_ENABLED)
        return true;
    const char *why = describe_outcome(cli->arena, model, outcome);
    if (outcome->kind == OUTCOME_OUT_OF_BOUNDS) {
        diag_error(cli->diag, outcome->why.position, "%s is %s", call, why);
        diag_hint(cli->diag, "such a call is never made; %s",
                  passes_lapsed_name(simulation, &step->call)
                      ? "a stale name is to be had from a deletion, and lapses at the next creation"
                      : "--max and --range widen the bounds");
    } else {
        diag_finding(cli->diag, outcome->why.position, "%s is %s", call, why);
    }
    return false;
}

static bool take(Simulation *simulation, const Step *step)
{
    if (!judge(simulation, step))
        return false;
    simulation->state = step->outcome.state;
    VEC_PUSH(simulation->cli->arena, &simulation->steps, *step);
    check_invariants(simulation);
    return true;
}

/* The system does what it must, as late as it may. */
static bool let_pass(Simulation *simulation, int64_t duration)
{
    Steps steps = {0};
    clock_let_pass(simulation->interp, simulation->cli->arena, simulation->state, duration, &steps);
    for (size_t i = 0; i < steps.count; i++)
        if (!take(simulation, &steps.items[i]))
            return false;
    return true;
}

static void note_others(Simulation *simulation, const Call *call, const Outcomes *outcomes,
                        size_t taken)
{
    for (size_t i = 0; i < outcomes->count && i < OTHER_OUTCOMES_SHOWN; i++)
        if (i != taken)
            text_format(&simulation->others, "%4zu. #%zu %s\n", simulation->steps.count + 1, i + 1,
                        describe_step(simulation->cli->arena, simulation->model,
                                      &(Step){*call, outcomes->items[i]}));
    if (outcomes->count > OTHER_OUTCOMES_SHOWN)
        text_format(&simulation->others, "      and so on, to #%zu\n", outcomes->count);
}

static bool make_call(Simulation *simulation, const Call *call, size_t number)
{
    Invocation *cli = simulation->cli;
    const Outcomes outcomes = interp_step(simulation->interp, cli->arena, simulation->state, call);
    if (number < 1 || number > outcomes.count) {
        diag_error(cli->diag, NOWHERE, "call %zu has %s, and no #%zu", simulation->calls_made,
                   string_counted(cli->arena, outcomes.count, "outcome"), number);
        return false;
    }
    note_others(simulation, call, &outcomes, number - 1);
    return take(simulation, &(Step){*call, outcomes.items[number - 1]});
}

/* CALL ['#' NUMBER] */
static bool play(Simulation *simulation, const char *text)
{
    Invocation *cli = simulation->cli;
    const Model *model = simulation->model;
    const char *name = string_format(cli->arena, "call %zu", ++simulation->calls_made);
    const size_t number = call_cut_outcome_number(cli->arena, model, &text);
    Call call;
    if (!call_parse(cli->arena, model, simulation->state,
                    source_from_string(cli->arena, name, text), &call, cli->diag))
        return false;
    if (call.operation == model->wait)
        return let_pass(simulation, call.arguments[0].integer);
    const bool is_called = model->operations.items[call.operation].by == BY_TEST;
    return (!is_called || let_pass(simulation, 0)) && make_call(simulation, &call, number);
}

static void play_all(void *context)
{
    Simulation *simulation = context;
    const StringVec *operands = &simulation->cli->operands;
    check_invariants(simulation);
    for (size_t i = 1; i < operands->count; i++)
        if (!play(simulation, operands->items[i]))
            return;
    simulation->is_complete = true;
}

static void print_state(const Simulation *simulation, const char *heading, State state,
                        Hidden hidden)
{
    Invocation *cli = simulation->cli;
    const StringVec lines = describe_state(cli->arena, simulation->model, state, hidden);
    cli_print(cli, "%s%s\n", heading, lines.count == 0 ? ": empty" : "");
    for (size_t i = 0; i < lines.count; i++)
        cli_print(cli, "  %s\n", lines.items[i]);
}

static void print_text(const Simulation *simulation, const Outcome *reset, Hidden hidden)
{
    Invocation *cli = simulation->cli;
    print_state(simulation, "Initial state", reset->state, hidden);
    if (reset->actions.count > 0)
        cli_print(cli, "  the reset %s\n", describe_outcome(cli->arena, simulation->model, reset));
    if (simulation->steps.count == 0)
        return;
    Text steps = text_new(cli->arena);
    describe_steps(&steps, simulation->model, reset->state, &simulation->steps, hidden);
    cli_print(cli, "\n%s\n", text_string(&steps));
    if (simulation->others.length > 0)
        cli_print(cli,
                  "The system may also do otherwise; write #N after the call to follow it:\n%s\n",
                  text_string(&simulation->others));
    print_state(simulation, "Last state", simulation->state, hidden);
}

static void print_json(const Simulation *simulation, const Outcome *reset, Hidden hidden)
{
    Invocation *cli = simulation->cli;
    Doc *result = cli_json_new(cli);
    doc_put(result, "initial", state_doc(cli->arena, simulation->model, reset->state, hidden));
    if (reset->actions.count > 0)
        doc_put(result, "initial_actions", doc_strings(cli->arena, &reset->actions));
    Doc *steps = doc_put_list(result, "steps");
    for (size_t i = 0; i < simulation->steps.count; i++)
        doc_push(steps,
                 step_doc(cli->arena, simulation->model, &simulation->steps.items[i], hidden));
    doc_put_bool(result, "complete", simulation->is_complete);
    cli_print_json(cli, result);
}

static ExitCode run(Invocation *cli)
{
    const Model *model = cli_model(cli, cli->operands.items[0]);
    if (!model)
        return cli_failed(cli);
    Simulation simulation = {cli, model, interp_new(cli->arena, model),
                             evaluator_new(cli->arena, model),
                             .is_reported = ARENA_ARRAY(cli->arena, bool, model->invariants.count)};
    Outcome reset;
    if (!interp_start(simulation.interp, cli->arena, &reset, cli->diag))
        return cli_failed(cli);
    simulation.state = reset.state;
    simulation.others = text_new(cli->arena);
    attempt_run(&cli->budget, play_all, &simulation);
    const Hidden hidden = cli_given(cli, "hidden") ? HIDDEN_INCLUDED : HIDDEN_LEFT_OUT;
    if (cli->json)
        print_json(&simulation, &reset, hidden);
    else
        print_text(&simulation, &reset, hidden);
    return cli_failed(cli);
}

const Command simulate_command = {
    "simulate",
    "MODEL CALL...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "play calls such as tick, 'append(A, 1)' or 'open with isReady'",
    .example = "simulate models/list.yaml 'append(A, 1)' 'remove(4)'",
    .options = {options, model_options},
    .run = run,
};

/* The two meanings of a model agree. From each reachable state of a random model, the compiled task
 * allows the same calls as the interpreter, at the same costs, with the same successors; so both
 * reach the same states at the same costs. And the planner's preambles are the interpreter's
 * shortest. SEEDS=N in the environment tries more models, FIRST_SEED=N others. */
#include "frontend/export/pddl/compile.h"
#include "frontend/semantics/describe.h"
#include "frontend/semantics/explore.h"
#include "search/ground/ground.h"
#include "tests/support/random_trial.h"

#include <string.h>

enum { STATES_COMPARED = 60, STATES_SEARCHED = 600, LONGEST_RUN = 200 };

typedef struct {
    const ModelTrial *trial;
    Arena *arena;
    const Model *model;
    bool is_guarded;
    const Compiled *compiled;
    const GroundTask *ground;
    Interner atoms; /* of the facts, by their numbers */
} Comparison;

static const char *atom_string(const Comparison *both, PddlFact atom)
{
    const PddlTask *task = both->compiled->task;
    Text text = text_new(both->arena);
    text_add(&text, task->predicates.items[atom.symbol].name);
    for (size_t i = 0; i < task->predicates.items[atom.symbol].parameters.count; i++)
        text_format(&text, " %s", task->objects.items[atom.objects[i]].name);
    return text_string(&text);
}

static bool holds_initially(const Comparison *both, const char *atom)
{
    const PddlFacts initial = compiled_state(both->arena, both->compiled, both->trial->start);
    for (size_t i = 0; i < initial.count; i++)
        if (string_equal(atom_string(both, initial.items[i]), atom))
            return true;
    return false;
}

static const Fact *facts_of(const Comparison *both, State state)
{
    const GroundTask *ground = both->ground;
    Fact *facts = ARENA_ARRAY(both->arena, Fact, ground->variable_count);
    for (size_t i = 0; i < ground->variable_count; i++)
        facts[i] = ground->variables[i].first_fact;
    const PddlFacts atoms = compiled_state(both->arena, both->compiled, state);
    for (size_t i = 0; i < atoms.count; i++) {
        const char *atom = atom_string(both, atoms.items[i]);
        const Fact fact = intern_find_string(&both->atoms, atom);
        if (fact != NO_INDEX)
            facts[ground->facts[fact].variable] = fact;
        else
            EXPECT(both->trial, holds_initially(both, atom), "the task cannot reach (%s)", atom);
    }
    return facts;
}

static bool all_hold(const bool *signals, Signals conjunction)
{
    for (size_t i = 0; i < conjunction.count; i++)
        if (!signals[conjunction.items[i]])
            return false;
    return true;
}

/* The compiler makes no cycles, so one pass settles the gates. */
static const bool *signals_of(const Comparison *both, const Fact *facts)
{
    const GroundTask *ground = both->ground;
    bool *signals = ARENA_ARRAY(both->arena, bool, ground->fact_count + ground->gate_count);
    for (size_t i = 0; i < ground->variable_count; i++)
        signals[facts[i]] = true;
    for (size_t i = 0; i < ground->gate_count; i++) {
        const Gate *gate = &ground->gates[i];
        bool any = false;
        for (size_t k = 0; k < gate->inputs.count; k++)
            any |= signals[gate->inputs.items[k]];
        signals[ground->fact_count + i] = gate->kind == GATE_AND ? all_hold(signals, gate->inputs)
                                                                 : any == (gate->kind == GATE_OR);
    }
    return signals;
}

static const Fact *successor(const Comparison *both, const Fact *facts, const bool *signals,
                             const Operator *op)
{
    Fact *next = ARENA_COPY(both->arena, Fact, facts, both->ground->variable_count);
    for (size_t i = 0; i < op->effect_count; i++)
        if (all_hold(signals, op->effects[i].condition))
            next[both->ground->facts[op->effects[i].fact].variable] = op->effects[i].fact;
    return next;
}

static bool same_facts(const Comparison *both, const Fact *a, const Fact *b)
{
    return memcmp(a, b, both->ground->variable_count * sizeof *a) == 0;
}

/* A whole call in the task: inputs, the call, and microsteps up to a stable state. */
typedef struct {
    Call call;
    Cost cost;
    const Fact *end;
} Edge;

typedef VEC(Edge) Edges;

static void follow(const Comparison *both, const Fact *facts, Plan *way, bool has_called,
                   Edges *edges)
{
    const GroundTask *ground = both->ground;
    const bool *signals = signals_of(both, facts);
    if (has_called && all_hold(signals, ground->goals[0].condition)) {
        VEC_PUSH(
            both->arena, edges,
            (Edge){compiled_calls(both->arena, both->compiled, way).items[0], way->cost, facts});
        return;
    }
    size_t applicable = 0;
    for (size_t i = 0; i < ground->operator_count && way->steps.count < LONGEST_RUN; i++) {
        const Operator *op = &ground->operators[i];
        if (!all_hold(signals, op->precondition))
            continue;
        EXPECT(both->trial, !has_called || ++applicable == 1, "two microsteps apply at once");
        VEC_PUSH(both->arena, &way->steps, (PlanStep){op->action, op->arguments});
        way->cost += op->cost;
        follow(both, successor(both, facts, signals, op), way,
               has_called || both->compiled->actions[op->action].role == ACTION_CALL, edges);
        way->cost -= op->cost;
        way->steps.count--;
    }
}

static const char *place(const Comparison *both, State state, const Call *call)
{
    const StringVec lines = describe_state(both->arena, both->model, state, HIDDEN_INCLUDED);
    return string_format(both->arena, "%s at {%s}", describe_call(both->arena, both->model, call),
                         string_join(both->arena, &lines, "; "));
}

static void expect_edge_is_allowed(const Comparison *both, State state, const Edge *edge)
{
    const Outcome outcome = interp_call(both->trial->interp, both->arena, state, &edge->call);
    if (outcome.kind == OUTCOME_FAULT || (outcome.kind == OUTCOME_AMBIGUOUS && !both->is_guarded))
        return;
    EXPECT(both->trial, outcome.kind == OUTCOME_TAKEN, "only the task allows %s: %s",
           place(both, state, &edge->call), describe_outcome(both->arena, both->model, &outcome));
    EXPECT(both->trial, outcome.cost == edge->cost, "the costs differ for %s",
           place(both, state, &edge->call));
    const bool has_one_match = both->model->operations.items[edge->call.operation]
                                   .cases.items[outcome.taken]
                                   .rule.match.objects.count == 0;
    EXPECT(both->trial,
           !has_one_match || same_facts(both, edge->end, facts_of(both, outcome.state)),
           "the successors differ for %s", place(both, state, &edge->call));
}

static void expect_step_has_edge(const Comparison *both, State state, const Step *step,
                                 const Edges *edges)
{
    const Fact *end = facts_of(both, step->outcome.state);
    const size_t count = both->model->operations.items[step->call.operation].params.count;
    for (size_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        bool is_same =
            edge->call.operation == step->call.operation && same_facts(both, edge->end, end);
        for (size_t k = 0; is_same && k < count; k++)
            is_same = value_equal(edge->call.arguments[k], step->call.arguments[k]);
        if (is_same)
            return;
    }
    trial_fail(both->trial, string_format(both->arena, "the task lacks the successor of %s",
                                          place(both, state, &step->call)));
}

static void compile_and_ground(Comparison *both)
{
    Fixture *t = both->trial->t;
    bool *guarded = ARENA_ARRAY(both->arena, bool, both->model->operations.count);
    memset(guarded, both->is_guarded, both->model->operations.count);
    const Goal stable = goal_new(GOAL_STATE, "stable", NO_INDEX, NULL);
    both->compiled = compile_model(both->arena, both->model,
                                   &(CompileRequest){both->trial->start, &stable, 1, guarded},
                                   &t->budget, &t->diag);
    EXPECT(both->trial, both->compiled, "it does not compile");
    both->ground =
        ground_task(both->arena, both->compiled->task, both->compiled->pddl_goals, 1, &t->budget);
    for (Fact i = 0; i < both->ground->fact_count; i++) {
        const PddlFact atom = both->ground->facts[i].atom;
        intern_string(both->arena, &both->atoms,
                      atom.symbol == NO_INDEX ? string_format(both->arena, "%u", i)
                                              : atom_string(both, atom));
    }
}

/* Returns the number of calls compared. */
static size_t compare_calls(Comparison *both)
{
    compile_and_ground(both);
    Explorer *explorer = explorer_new(both->arena, both->model, both->trial->start);
    size_t compared = 0;
    Visit visit;
    for (size_t seen = 0;
         seen < STATES_COMPARED && explorer_next(explorer, &both->trial->t->budget, &visit);
         seen++) {
        Edges edges = {0};
        follow(both, facts_of(both, visit.state), &(Plan){0}, false, &edges);
        for (size_t i = 0; i < edges.count; i++)
            expect_edge_is_allowed(both, visit.state, &edges.items[i]);
        for (size_t i = 0; i < visit.steps.count && !both->is_guarded; i++)
            if (visit.steps.items[i].outcome.kind == OUTCOME_TAKEN)
                expect_step_has_edge(both, visit.state, &visit.steps.items[i], &edges);
        compared += edges.count;
    }
    return compared;
}

static size_t compare_successors(ModelTrial *trial)
{
    return compare_calls(&(Comparison){trial, trial->arena, trial->model});
}

static size_t compare_guarded_successors(ModelTrial *trial)
{
    return compare_calls(&(Comparison){trial, trial->arena, trial->model, .is_guarded = true});
}

static bool has_fault(const ModelTrial *trial, size_t most_states)
{
    Explorer *explorer = explorer_new(trial->arena, trial->model, trial->start);
    for (Visit visit; explorer_next(explorer, &trial->t->budget, &visit) && visit.id < most_states;)
        for (size_t i = 0; i < visit.steps.count; i++)
            if (visit.steps.items[i].outcome.kind == OUTCOME_FAULT)
                return true;
    return false;
}

static void add_last_clauses(const ModelTrial *trial, Goals *goals)
{
    const Model *model = trial->model;
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        const Pattern *match = &operation->cases.items[0].rule.match;
        if (!operation->is_internal && match->objects.count == 0 && match->clauses.count > 0)
            VEC_PUSH(trial->arena, goals,
                     goal_new(GOAL_NOT_ENABLED, operation->name, i,
                              expr_fails(model->store, VEC_LAST(&match->clauses).condition)));
    }
}

static size_t compare_preambles(ModelTrial *trial)
{
    Goals goals = trial_goals(trial);
    add_last_clauses(trial, &goals);
    const int64_t *costs = trial_least_costs(trial, &goals, STATES_SEARCHED);
    if (!costs || has_fault(trial, STATES_SEARCHED))
        return 0;
    /* The planner alone cannot tell that every match is ambiguous, so it only goes first. */
    ReachOptions engines[] = {{.planner_first = true}, {ENGINE_EXPLORER}, {ENGINE_AUTO}};
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        engines[i].planner = reach_defaults(trial->arena).planner;
        EXPECT(trial,
               trial_compare_costs(trial, &engines[i], &trial->t->budget, &goals, costs) == 0,
               "engine %zu leaves a goal undecided", i);
    }
    return goals.count;
}

static size_t compare_faults(ModelTrial *trial)
{
    if (!has_fault(trial, STATES_COMPARED))
        return 0;
    Goal fault = goal_new(GOAL_FAULT, "a fault", NO_INDEX, NULL);
    const ReachOptions options = {ENGINE_PLANNER, .planner = reach_defaults(trial->arena).planner};
    const Preamble *found =
        preambles_find(trial->arena, trial->model, trial->start, &(Goals){&fault, 1}, &options,
                       &trial->t->budget, &trial->t->diag);
    EXPECT(trial, calls_may_fault(trial->arena, trial->model), "the fault is plainly impossible");
    EXPECT(trial, !found || found->status != PREAMBLE_UNREACHABLE,
           "the fault is proved impossible");
    return 10; /* few models have one */
}

TEST(contracts_have_the_same_successors)
{
    try_random_models(t, random_contracts, compare_successors, 60);
}

TEST(a_guarded_task_makes_no_ambiguous_call)
{
    try_random_models(t, random_contracts, compare_guarded_successors, 30);
}

TEST(data_types_have_the_same_successors)
{
    try_random_models(t, random_data_type, compare_successors, 80);
}

TEST(rich_data_have_the_same_successors)
{
    try_random_models(t, random_rich_data, compare_successors, 30);
}

TEST(graph_queries_have_the_same_successors)
{
    try_random_models(t, random_graph_queries, compare_successors, 15);
}

TEST(preambles_over_rich_data_and_graphs_are_shortest)
{
    try_random_models(t, random_rich_data, compare_preambles, 15);
    try_random_models(t, random_graph_queries, compare_preambles, 10);
}

TEST(a_fault_of_rich_data_is_never_proved_impossible)
{
    try_random_models(t, random_rich_data, compare_faults, 20);
    try_random_models(t, random_graph_queries, compare_faults, 10);
}

TEST(statecharts_have_the_same_successors)
{
    try_random_models(t, random_statechart, compare_successors, 150);
}

TEST(preambles_are_the_interpreters_shortest)
{
    try_random_models(t, random_contracts, compare_preambles, 30);
    try_random_models(t, random_data_type, compare_preambles, 50);
    try_random_models(t, random_statechart, compare_preambles, 80);
}

RUN_TESTS(CASE(contracts_have_the_same_successors), CASE(a_guarded_task_makes_no_ambiguous_call),
          CASE(data_types_have_the_same_successors), CASE(rich_data_have_the_same_successors),
          CASE(graph_queries_have_the_same_successors),
          CASE(preambles_over_rich_data_and_graphs_are_shortest),
          CASE(a_fault_of_rich_data_is_never_proved_impossible),
          CASE(statecharts_have_the_same_successors), CASE(preambles_are_the_interpreters_shortest))

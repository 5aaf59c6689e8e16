/* The two meanings of a model agree. From each reachable state of a random model, the compiled task
 * allows the same calls as the interpreter, at the same costs, with the same successors; so both
 * reach the same states at the same costs. And the planner's preambles are the interpreter's
 * shortest. SEEDS=N in the environment tries more models, FIRST_SEED=N others. */
#include "frontend/export/pddl/compile.h"
#include "frontend/load.h"
#include "frontend/semantics/describe.h"
#include "frontend/semantics/explore.h"
#include "search/ground/ground.h"
#include "testgen/reach/reach.h"
#include "tests/support/fixture.h"
#include "tests/support/random_model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATES_COMPARED = 60, STATES_SEARCHED = 600, LONGEST_RUN = 200 };

typedef struct {
    Fixture *t;
    Arena *arena;
    uint64_t seed;
    const char *yaml;
    const Model *model;
    Interpreter *interp;
    State start;
    bool is_guarded;
    const Compiled *compiled;
    const GroundTask *ground;
    Interner atoms; /* of the facts, by their numbers */
} Trial;

#define EXPECT(trial, condition, ...)                                                              \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_with_model(trial, string_format((trial)->arena, __VA_ARGS__));                    \
    } while (0)

static void fail_with_model(const Trial *trial, const char *message)
{
    fprintf(stderr, "%s\n%s", trial->yaml, fixture_messages(trial->t));
    fail_msg("seed %lu: %s", (unsigned long)trial->seed, message);
}

static const char *atom_string(const Trial *trial, PddlFact atom)
{
    const PddlTask *task = trial->compiled->task;
    Text text = text_new(trial->arena);
    text_add(&text, task->predicates.items[atom.symbol].name);
    for (size_t i = 0; i < task->predicates.items[atom.symbol].parameters.count; i++)
        text_format(&text, " %s", task->objects.items[atom.objects[i]].name);
    return text_string(&text);
}

static bool holds_initially(const Trial *trial, const char *atom)
{
    const PddlFacts initial = compiled_state(trial->arena, trial->compiled, trial->start);
    for (size_t i = 0; i < initial.count; i++)
        if (string_equal(atom_string(trial, initial.items[i]), atom))
            return true;
    return false;
}

static const Fact *facts_of(const Trial *trial, State state)
{
    const GroundTask *ground = trial->ground;
    Fact *facts = ARENA_ARRAY(trial->arena, Fact, ground->variable_count);
    for (size_t i = 0; i < ground->variable_count; i++)
        facts[i] = ground->variables[i].first_fact;
    const PddlFacts atoms = compiled_state(trial->arena, trial->compiled, state);
    for (size_t i = 0; i < atoms.count; i++) {
        const char *atom = atom_string(trial, atoms.items[i]);
        const Fact fact = intern_find_string(&trial->atoms, atom);
        if (fact != NO_INDEX)
            facts[ground->facts[fact].variable] = fact;
        else
            EXPECT(trial, holds_initially(trial, atom), "the task cannot reach (%s)", atom);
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
static const bool *signals_of(const Trial *trial, const Fact *facts)
{
    const GroundTask *ground = trial->ground;
    bool *signals = ARENA_ARRAY(trial->arena, bool, ground->fact_count + ground->gate_count);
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

static const Fact *successor(const Trial *trial, const Fact *facts, const bool *signals,
                             const Operator *op)
{
    Fact *next = ARENA_COPY(trial->arena, Fact, facts, trial->ground->variable_count);
    for (size_t i = 0; i < op->effect_count; i++)
        if (all_hold(signals, op->effects[i].condition))
            next[trial->ground->facts[op->effects[i].fact].variable] = op->effects[i].fact;
    return next;
}

static bool same_facts(const Trial *trial, const Fact *a, const Fact *b)
{
    return memcmp(a, b, trial->ground->variable_count * sizeof *a) == 0;
}

/* A whole call in the task: inputs, the call, and microsteps up to a stable state. */
typedef struct {
    Call call;
    Cost cost;
    const Fact *end;
} Edge;

typedef VEC(Edge) Edges;

static void follow(const Trial *trial, const Fact *facts, Plan *way, bool has_called, Edges *edges)
{
    const GroundTask *ground = trial->ground;
    const bool *signals = signals_of(trial, facts);
    if (has_called && all_hold(signals, ground->goals[0].condition)) {
        VEC_PUSH(
            trial->arena, edges,
            (Edge){compiled_calls(trial->arena, trial->compiled, way).items[0], way->cost, facts});
        return;
    }
    size_t applicable = 0;
    for (size_t i = 0; i < ground->operator_count && way->steps.count < LONGEST_RUN; i++) {
        const Operator *op = &ground->operators[i];
        if (!all_hold(signals, op->precondition))
            continue;
        EXPECT(trial, !has_called || ++applicable == 1, "two microsteps apply at once");
        VEC_PUSH(trial->arena, &way->steps, (PlanStep){op->action, op->arguments});
        way->cost += op->cost;
        follow(trial, successor(trial, facts, signals, op), way,
               has_called || trial->compiled->actions[op->action].role == ACTION_CALL, edges);
        way->cost -= op->cost;
        way->steps.count--;
    }
}

static const char *place(const Trial *trial, State state, const Call *call)
{
    const StringVec lines = describe_state(trial->arena, trial->model, state, HIDDEN_INCLUDED);
    return string_format(trial->arena, "%s at {%s}",
                         describe_call(trial->arena, trial->model, call),
                         string_join(trial->arena, &lines, "; "));
}

static void expect_edge_is_allowed(const Trial *trial, State state, const Edge *edge)
{
    const Outcome outcome = interp_call(trial->interp, trial->arena, state, &edge->call);
    if (outcome.kind == OUTCOME_FAULT || (outcome.kind == OUTCOME_AMBIGUOUS && !trial->is_guarded))
        return;
    EXPECT(trial, outcome.kind == OUTCOME_TAKEN, "only the task allows %s: %s",
           place(trial, state, &edge->call),
           describe_outcome(trial->arena, trial->model, &outcome));
    EXPECT(trial, outcome.cost == edge->cost, "the costs differ for %s",
           place(trial, state, &edge->call));
    const bool has_one_match = trial->model->operations.items[edge->call.operation]
                                   .cases.items[outcome.taken]
                                   .rule.match.objects.count == 0;
    EXPECT(trial, !has_one_match || same_facts(trial, edge->end, facts_of(trial, outcome.state)),
           "the successors differ for %s", place(trial, state, &edge->call));
}

static void expect_step_has_edge(const Trial *trial, State state, const Step *step,
                                 const Edges *edges)
{
    const Fact *end = facts_of(trial, step->outcome.state);
    const size_t count = trial->model->operations.items[step->call.operation].params.count;
    for (size_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        bool is_same =
            edge->call.operation == step->call.operation && same_facts(trial, edge->end, end);
        for (size_t k = 0; is_same && k < count; k++)
            is_same = value_equal(edge->call.arguments[k], step->call.arguments[k]);
        if (is_same)
            return;
    }
    fail_with_model(trial, string_format(trial->arena, "the task lacks the successor of %s",
                                         place(trial, state, &step->call)));
}

static void compile_and_ground(Trial *trial)
{
    Fixture *t = trial->t;
    bool *guarded = ARENA_ARRAY(trial->arena, bool, trial->model->operations.count);
    memset(guarded, trial->is_guarded, trial->model->operations.count);
    const Goal stable = goal_new(GOAL_STATE, "stable", NO_INDEX, NULL);
    trial->compiled =
        compile_model(trial->arena, trial->model,
                      &(CompileRequest){trial->start, &stable, 1, guarded}, &t->budget, &t->diag);
    EXPECT(trial, trial->compiled, "it does not compile");
    trial->ground = ground_task(trial->arena, trial->compiled->task, trial->compiled->pddl_goals, 1,
                                &t->budget);
    trial->atoms = (Interner){0};
    for (Fact i = 0; i < trial->ground->fact_count; i++) {
        const PddlFact atom = trial->ground->facts[i].atom;
        intern_string(trial->arena, &trial->atoms,
                      atom.symbol == NO_INDEX ? string_format(trial->arena, "%u", i)
                                              : atom_string(trial, atom));
    }
}

/* Returns the number of calls compared. */
static size_t compare_successors(Trial *trial)
{
    compile_and_ground(trial);
    Explorer *explorer = explorer_new(trial->arena, trial->model, trial->start);
    size_t compared = 0;
    Visit visit;
    for (size_t seen = 0;
         seen < STATES_COMPARED && explorer_next(explorer, &trial->t->budget, &visit); seen++) {
        Edges edges = {0};
        follow(trial, facts_of(trial, visit.state), &(Plan){0}, false, &edges);
        for (size_t i = 0; i < edges.count; i++)
            expect_edge_is_allowed(trial, visit.state, &edges.items[i]);
        for (size_t i = 0; i < visit.steps.count && !trial->is_guarded; i++)
            if (visit.steps.items[i].outcome.kind == OUTCOME_TAKEN)
                expect_step_has_edge(trial, visit.state, &visit.steps.items[i], &edges);
        compared += edges.count;
    }
    return compared;
}

static size_t compare_guarded_successors(Trial *trial)
{
    trial->is_guarded = true;
    return compare_successors(trial);
}

static Goals all_goals(const Trial *trial)
{
    const Model *model = trial->model;
    Goals goals = {0};
    for (size_t i = 0; i < model->goals.count; i++)
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_STATE, model->goals.items[i].name, NO_INDEX,
                          model->goals.items[i].condition));
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal)
            continue;
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_NOT_ENABLED, string_format(trial->arena, "not %s", operation->name),
                          i, NULL));
        VEC_PUSH(trial->arena, &goals, goal_new(GOAL_ENABLED, operation->name, i, NULL));
        VEC_LAST(&goals).taken = (Index)operation->cases.count - 1;
        const Pattern *match = &operation->cases.items[0].rule.match;
        if (match->objects.count == 0 && match->clauses.count > 0)
            VEC_PUSH(trial->arena, &goals,
                     goal_new(GOAL_NOT_ENABLED,
                              string_format(trial->arena, "last clause of %s", operation->name), i,
                              expr_fails(model->store, VEC_LAST(&match->clauses).condition)));
    }
    for (Index i = 0; i < model->transitions.count; i++) {
        VEC_PUSH(trial->arena, &goals,
                 goal_new(GOAL_ENABLED, model->transitions.items[i].name, NO_INDEX, NULL));
        VEC_LAST(&goals).fired = i;
    }
    return goals;
}

/* The least cost of each goal, or -1. NULL if the model has a fault or is too large to be sure. */
static const int64_t *least_costs(const Trial *trial, const Goals *goals)
{
    int64_t *costs = ARENA_ARRAY(trial->arena, int64_t, goals->count);
    memset(costs, -1, goals->count * sizeof *costs);
    Explorer *explorer = explorer_new(trial->arena, trial->model, trial->start);
    for (Visit visit; explorer_next(explorer, &trial->t->budget, &visit);) {
        for (size_t i = 0; i < visit.steps.count; i++)
            if (visit.steps.items[i].outcome.kind == OUTCOME_FAULT || visit.id > STATES_SEARCHED)
                return NULL;
        for (size_t i = 0; i < goals->count; i++)
            if (costs[i] < 0 && interp_meets(trial->interp, trial->arena, visit.state,
                                             &goals->items[i], &(Step){0}))
                costs[i] = visit.cost;
    }
    return costs;
}

static size_t compare_preambles(Trial *trial)
{
    const Goals goals = all_goals(trial);
    const int64_t *costs = least_costs(trial, &goals);
    if (!costs)
        return 0;
    /* The planner alone cannot tell that every match is ambiguous, so it only goes first. */
    const ReachOptions engines[] = {{.planner_first = true}, {ENGINE_EXPLORER}, {ENGINE_AUTO}};
    for (size_t e = 0; e < COUNT_OF(engines); e++) {
        ReachOptions options = engines[e];
        options.planner = reach_defaults(trial->arena).planner;
        const Preamble *preambles = preambles_find(trial->arena, trial->model, trial->start, &goals,
                                                   &options, &trial->t->budget, &trial->t->diag);
        EXPECT(trial, preambles, "there are no preambles");
        for (size_t i = 0; preambles && i < goals.count; i++) {
            const int64_t cost = preambles[i].status == PREAMBLE_FOUND ? preambles[i].cost : -1;
            EXPECT(trial, preambles[i].status != PREAMBLE_UNKNOWN && cost == costs[i],
                   "%s costs %ld with engine %zu, not %ld", goals.items[i].name, (long)cost, e,
                   (long)costs[i]);
        }
    }
    return goals.count;
}

static bool has_fault(const Trial *trial)
{
    Explorer *explorer = explorer_new(trial->arena, trial->model, trial->start);
    for (Visit visit;
         explorer_next(explorer, &trial->t->budget, &visit) && visit.id < STATES_COMPARED;)
        for (size_t i = 0; i < visit.steps.count; i++)
            if (visit.steps.items[i].outcome.kind == OUTCOME_FAULT)
                return true;
    return false;
}

static size_t compare_faults(Trial *trial)
{
    if (!has_fault(trial))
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

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *value = getenv(name);
    return value ? strtoull(value, NULL, 10) : fallback;
}

/* Each model must be worth something on average, or the test has gone hollow. */
static void try_models(Fixture *t, RandomModel *generate, size_t (*compare)(Trial *),
                       uint64_t usual_count)
{
    const uint64_t first = setting("FIRST_SEED", 0);
    const uint64_t count = setting("SEEDS", usual_count);
    size_t compared = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        Trial trial = {t, arena_new(t->arena), seed};
        Random random = random_new(seed, 0);
        trial.yaml = generate(trial.arena, &random);
        t->diag = diag_new(t->arena);
        const ModelFile *file =
            model_file_read(trial.arena, source_from_string(trial.arena, "random.yaml", trial.yaml),
                            &(LoadOptions){0}, &t->diag);
        EXPECT(&trial, file, "it cannot be read");
        trial.model = file->models.items[0];
        trial.interp = interp_new(trial.arena, trial.model);
        const Outcome reset = interp_reset(trial.interp, trial.arena);
        trial.start = reset.state;
        compared += reset.kind == OUTCOME_TAKEN ? compare(&trial) : 0;
        arena_destroy(trial.arena);
    }
    assert_true(compared >= count);
}

TEST(contracts_have_the_same_successors)
{
    try_models(t, random_contracts, compare_successors, 60);
}

TEST(a_guarded_task_makes_no_ambiguous_call)
{
    try_models(t, random_contracts, compare_guarded_successors, 30);
}

TEST(data_types_have_the_same_successors)
{
    try_models(t, random_data_type, compare_successors, 80);
}

TEST(rich_data_have_the_same_successors)
{
    try_models(t, random_rich_data, compare_successors, 30);
}

TEST(graph_queries_have_the_same_successors)
{
    try_models(t, random_graph_queries, compare_successors, 15);
}

TEST(preambles_over_rich_data_and_graphs_are_shortest)
{
    try_models(t, random_rich_data, compare_preambles, 15);
    try_models(t, random_graph_queries, compare_preambles, 10);
}

TEST(a_fault_of_rich_data_is_never_proved_impossible)
{
    try_models(t, random_rich_data, compare_faults, 20);
    try_models(t, random_graph_queries, compare_faults, 10);
}

TEST(statecharts_have_the_same_successors)
{
    try_models(t, random_statechart, compare_successors, 150);
}

TEST(preambles_are_the_interpreters_shortest)
{
    try_models(t, random_contracts, compare_preambles, 30);
    try_models(t, random_data_type, compare_preambles, 50);
    try_models(t, random_statechart, compare_preambles, 80);
}

RUN_TESTS(CASE(contracts_have_the_same_successors), CASE(a_guarded_task_makes_no_ambiguous_call),
          CASE(data_types_have_the_same_successors), CASE(rich_data_have_the_same_successors),
          CASE(graph_queries_have_the_same_successors),
          CASE(preambles_over_rich_data_and_graphs_are_shortest),
          CASE(a_fault_of_rich_data_is_never_proved_impossible),
          CASE(statecharts_have_the_same_successors), CASE(preambles_are_the_interpreters_shortest))

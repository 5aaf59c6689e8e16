/* Gates, the index of conditions, and the canonical order of pools. */
#include "base/random.h"
#include "search/ground/ground.h"
#include "search/planner.h"
#include "search/state/tree.h"
#include "tests/support/random_adl.h"

/* One variable of each size, each at its first value. */
static GroundTask task_of_variables(Fixture *t, const uint32_t *sizes, size_t count)
{
    GroundVariable *variables = ARENA_ARRAY(t->arena, GroundVariable, count);
    Fact *initial = ARENA_ARRAY(t->arena, Fact, count);
    VEC(GroundFact) facts = {0};
    for (Index v = 0; v < count; v++) {
        variables[v] = (GroundVariable){initial[v] = (Fact)facts.count, sizes[v]};
        for (uint32_t value = 0; value < sizes[v]; value++)
            VEC_PUSH(t->arena, &facts, (GroundFact){v});
    }
    return (GroundTask){.variables = variables,
                        .variable_count = count,
                        .facts = facts.items,
                        .fact_count = facts.count,
                        .initial = initial};
}

static void set_fact(Fixture *t, StateView *state, Fact fact)
{
    StateWord *words = ARENA_COPY(t->arena, StateWord, state->words, state->packing->word_count);
    packing_set(state->packing, words, fact);
    state_load(state, words);
}

TEST(a_chain_of_a_million_gates_needs_no_deep_stack)
{
    enum { LENGTH = 1000000 };
    GroundTask task = task_of_variables(t, (uint32_t[]){2}, 1);
    Gate *gates = ARENA_ARRAY(t->arena, Gate, LENGTH);
    Signal *inputs = ARENA_ARRAY(t->arena, Signal, LENGTH);
    for (Index g = 0; g < LENGTH; g++) {
        inputs[g] = g + 1;
        gates[g] = (Gate){GATE_NOT, {&inputs[g], 1}};
    }
    task.gates = gates;
    task.gate_count = LENGTH;
    StateView *state = state_new(t->arena, &task, packing_new(t->arena, &task));
    assert_false(state_holds(state, LENGTH + 1));
    set_fact(t, state, 1);
    assert_true(state_holds(state, LENGTH + 1));
}

TEST(wide_gates_and_sparse_switches_agree_with_a_scan)
{
    enum { CONDITIONS = 40 };
    GroundTask task = task_of_variables(t, (uint32_t[]){3, 5000, 2, 300, 4}, 5);
    Random random = random_new(1, 0);
    IndexVec inputs = {0};
    for (Fact fact = 0; fact < task.fact_count; fact++)
        if (random_chance(&random, 25))
            VEC_PUSH(t->arena, &inputs, fact);
    task.gates = &(Gate){GATE_OR, {inputs.items, (uint32_t)inputs.count}};
    task.gate_count = 1;
    Signals conditions[CONDITIONS];
    for (size_t i = 0; i < CONDITIONS; i++)
        conditions[i] = (Signals){&inputs.items[i], 1};
    Matcher *matcher = matcher_new(t->arena, &task, conditions, CONDITIONS);
    StateView *state = state_new(t->arena, &task, packing_new(t->arena, &task));
    for (size_t round = 0; round < 2000; round++) {
        const GroundVariable *variable = &task.variables[round % task.variable_count];
        const size_t range = round % 2 && variable->size > 200 ? 200 : variable->size;
        set_fact(t, state, variable->first_fact + random_below(&random, range));
        size_t true_inputs = 0, true_conditions = 0;
        for (size_t i = 0; i < inputs.count; i++) {
            true_inputs += state_holds(state, inputs.items[i]);
            true_conditions += i < CONDITIONS && state_holds(state, inputs.items[i]);
        }
        assert_int_equal(state_holds(state, (Signal)task.fact_count), true_inputs > 0);
        assert_int_equal(matcher_find(matcher, state)->count, true_conditions);
    }
}

/* Nodes come from a pool, lowest slot first, and any two can be linked. */
static PddlTask *graphs_task(Fixture *t, const char *objects, const char *order, const char *goal)
{
    PddlTask *task = task_from_text(
        t,
        "(define (domain graphs) (:predicates (active ?n) (link ?a ?b) (before ?a ?b))"
        " (:action create :parameters (?n) :effect (active ?n) :precondition"
        "  (and (not (active ?n)) (forall (?m) (imply (before ?m ?n) (active ?m)))))"
        " (:action join :parameters (?a ?b) :effect (and (link ?a ?b) (link ?b ?a))"
        "  :precondition (and (active ?a) (active ?b) (not (= ?a ?b)))))",
        string_format(t->arena,
                      "(define (problem p) (:domain graphs) (:objects %s) (:init %s) (:goal %s))",
                      objects, order, goal));
    task->predicates.items[2].orders_slots = true;
    IndexVec pool = {0};
    for (Index object = 0; object < task->objects.count; object++)
        VEC_PUSH(t->arena, &pool, object);
    VEC_PUSH(t->arena, &task->pools, pool);
    return task;
}

TEST(pools_leave_one_state_for_each_unlabelled_graph)
{
    const PddlTask *task =
        graphs_task(t, "a b c d e f",
                    "(before a b) (before b c) (before c d) (before d e) (before e f)", "(and)");
    StateSpace *space =
        space_new(t->arena, ground_task(t->arena, task, &task->goal, 1, &t->budget));
    SearchTree *tree = tree_new(t->arena, space);
    StateView *state = space_new_state(t->arena, space);
    for (StateId id = tree_add_root(tree); id < tree->count; id++) {
        state_load(state, tree_node(tree, id)->words);
        const Successors *next =
            tree_expand(tree, state, space_applicable(space, state), &t->budget);
        for (size_t i = 0; i < next->count; i++) {
            TreeNode *node = tree_node(tree, next->items[i].state);
            if (node->cost == COST_INFINITE)
                tree_link(node, id, next->items[i].via, tree_node(tree, id)->cost + 1);
        }
    }
    assert_int_equal(tree->count, 1 + 1 + 2 + 4 + 11 + 34 + 156);
    for (StateId id = 0; id < tree->count; id++) {
        IndexVec path;
        assert_true(tree_trace(t->arena, tree, id, &path));
        assert_int_equal(path.count, tree_node(tree, id)->cost);
    }
}

/* Colour refinement cannot tell two triangles from a hexagon. */
TEST(a_plan_is_made_real_where_fingerprints_mislead)
{
    const PddlTask *task = graphs_task(
        t, "a b c d e f", "(before a b) (before b c) (before c d) (before d e) (before e f)",
        "(forall (?x) (exists (?y ?z) (and (link ?x ?y) (link ?y ?z) (link ?z ?x))))");
    const PlanResult result = planner_solve(t->arena, task, &(PlannerOptions){0}, &t->budget);
    assert_int_equal(result.status, PLAN_FOUND);
    assert_int_equal(result.plan.cost, 12);
}

RUN_TESTS(CASE(a_chain_of_a_million_gates_needs_no_deep_stack),
          CASE(wide_gates_and_sparse_switches_agree_with_a_scan),
          CASE(pools_leave_one_state_for_each_unlabelled_graph),
          CASE(a_plan_is_made_real_where_fingerprints_mislead))

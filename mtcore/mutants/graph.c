/* A SearchTree stores and numbers the states; the nodes beside it remember what was worked out. */
#include "mtcore/mutants/graph.h"

#include "base/sort.h"
#include "search/algorithm/answer.h"
#include "search/ground/ground.h"

enum { WORK_PER_EDGE = 12 };

static bool is_atom(const GroundTask *task, Fact fact)
{
    return task->facts[fact].atom.symbol != NO_INDEX;
}

static uint32_t count_atoms(const GroundTask *task, const Fact *facts)
{
    uint32_t count = 0;
    for (size_t variable = 0; variable < task->variable_count; variable++)
        count += is_atom(task, facts[variable]);
    return count;
}

static void load(MutantGraph *graph, StateId id)
{
    state_load(graph->state, tree_node(graph->tree, id)->words);
}

static void describe_new_states(MutantGraph *graph)
{
    const Signals goal = graph->task->goals[0].condition;
    while (graph->nodes.count < graph->tree->count) {
        load(graph, (StateId)graph->nodes.count);
        MutantNode node = {.is_goal = state_is_goal(graph->state, 0)};
        node.atom_count = graph->constant_atoms + count_atoms(graph->task, graph->state->facts);
        for (uint32_t i = 0; i < goal.count; i++)
            node.unmet_goals += !state_holds(graph->state, goal.items[i]);
        VEC_PUSH(graph->arena, &graph->nodes, node);
    }
}

MutantGraph *graph_new(Arena *arena, const GroundTask *task)
{
    StateSpace *space = space_new(arena, task);
    MutantGraph *graph = ARENA_NEW(arena, MutantGraph);
    *graph =
        (MutantGraph){arena, task, tree_new(arena, space), .state = space_new_state(arena, space),
                      .successor = ARENA_ARRAY(arena, StateWord, space->word_count)};
    graph->constant_atoms = (uint32_t)task->lifted->init.count - count_atoms(task, task->initial);
    tree_add(graph->tree, space->initial);
    describe_new_states(graph);
    return graph;
}

MutantGraph *graph_of_task(Arena *arena, const PddlTask *task, Budget *budget)
{
    const GroundTask *ground = ground_task(arena, task, &task->goal, 1, budget);
    return ground ? graph_new(arena, ground) : NULL;
}

StateId graph_adopt(MutantGraph *graph, const MutantGraph *other, StateId id)
{
    const StateId own = tree_add(graph->tree, tree_node(other->tree, id)->words);
    describe_new_states(graph);
    return own;
}

static int compare_steps(const GroundTask *task, const Operator *op, Index action,
                         const Index *arguments)
{
    if (op->action != action)
        return COMPARE(op->action, action);
    for (size_t i = 0; i < task->lifted->actions.items[action].parameter_count; i++)
        if (op->arguments[i] != arguments[i])
            return COMPARE(op->arguments[i], arguments[i]);
    return 0;
}

static int compare_operators(const void *a, const void *b, const void *context)
{
    const GroundTask *task = context;
    const Operator *right = &task->operators[*(const Index *)b];
    return compare_steps(task, &task->operators[*(const Index *)a], right->action,
                         right->arguments);
}

const MutantNode *graph_expand(MutantGraph *graph, StateId id)
{
    if (graph->nodes.items[id].is_expanded)
        return &graph->nodes.items[id];
    StateSpace *space = graph->tree->space;
    load(graph, id);
    IndexVec *applicable = space_applicable(space, graph->state);
    VEC_SORT(graph->arena, applicable, compare_operators, graph->task);
    Successor *edges = ARENA_ARRAY(graph->arena, Successor, applicable->count);
    for (size_t i = 0; i < applicable->count; i++) {
        space_apply(space, graph->state, applicable->items[i], graph->successor);
        edges[i] = (Successor){applicable->items[i], tree_add(graph->tree, graph->successor)};
    }
    describe_new_states(graph);
    MutantNode *node = &graph->nodes.items[id];
    node->edges = edges;
    node->edge_count = (uint32_t)applicable->count;
    node->is_expanded = true;
    return node;
}

uint64_t graph_expansion_work(const MutantGraph *graph, const MutantNode *node)
{
    const GroundTask *task = graph->task;
    return (1 + (uint64_t)node->edge_count) *
           (WORK_PER_EDGE + task->variable_count / 8 + task->gate_count / 64);
}

Cost graph_layers(MutantGraph *graph, StateId id)
{
    MutantNode *node = &graph->nodes.items[id];
    if (node->has_layers)
        return node->layers;
    if (!graph->max_heuristic) {
        Budget unlimited = budget_unlimited(arena_runtime(graph->arena));
        graph->max_heuristic = heuristic_max(graph->arena, graph->task, COSTS_UNIT, &unlimited);
    }
    load(graph, id);
    node->layers = graph->max_heuristic->estimate(graph->max_heuristic, graph->state);
    node->has_layers = true;
    return node->layers;
}

uint32_t graph_distance(const MutantGraph *graph, StateId a, StateId b)
{
    const Packing *packing = graph->tree->space->packing;
    const StateWord *left = tree_node(graph->tree, a)->words;
    const StateWord *right = tree_node(graph->tree, b)->words;
    uint32_t distance = 0;
    for (size_t word = 0; word < packing->word_count; word++) {
        for (StateWord differing = left[word] ^ right[word]; differing != 0;) {
            const Index variable = packing_take_variable(packing, word, &differing);
            distance += is_atom(graph->task, packing_get(packing, left, variable));
            distance += is_atom(graph->task, packing_get(packing, right, variable));
        }
    }
    return distance;
}

bool graph_complete(MutantGraph *graph, Budget *budget)
{
    for (StateId id = 0; id < graph->nodes.count; id++)
        if (!budget_spend(budget, graph_expansion_work(graph, graph_expand(graph, id))))
            return false;
    for (StateId id = 0; id < graph->nodes.count; id++) {
        graph_layers(graph, id);
        if (!budget_spend(budget, graph->task->operator_count / 4))
            return false;
    }
    return true;
}

void graph_path_extend(Arena *arena, const MutantGraph *graph, GraphPath *path, Successor edge)
{
    VEC_PUSH(arena, &path->operators, edge.via);
    path->end = edge.state;
    path->cost = cost_add(path->cost, graph->task->operators[edge.via].cost);
}

GraphPath graph_path_of_plan(Arena *arena, MutantGraph *graph, const Plan *plan, size_t count)
{
    GraphPath path = {.end = GRAPH_ROOT};
    for (const PlanStep *step = plan->steps.items; count > 0; step++, count--) {
        const MutantNode *node = graph_expand(graph, path.end);
        for (uint32_t i = 0; i < node->edge_count; i++) {
            const Operator *op = &graph->task->operators[node->edges[i].via];
            if (compare_steps(graph->task, op, step->action, step->arguments) == 0) {
                graph_path_extend(arena, graph, &path, node->edges[i]);
                break;
            }
        }
    }
    return path;
}

Plan graph_plan_of_path(Arena *arena, const MutantGraph *graph, const GraphPath *path)
{
    GoalAnswer answer = {.arena = arena};
    answer_offer(&answer, graph->task, &path->operators);
    return answer.result.plan;
}

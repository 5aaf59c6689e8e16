#include "testgen/suite/test_tree.h"

#include "base/sort.h"
#include "frontend/model/pack.h"
#include "testgen/reach/feature.h"
#include "testgen/suite/kill_search.h"

enum { WORK_PER_NODE = 5 };

static Index find_or_number(TestTree *tree, const Text *key)
{
    /* The reset has no key. */
    return intern_bytes(tree->arena, &tree->node_keys, key->bytes, key->length).index + 1;
}

Index tree_step(TestTree *tree, Index node, const Call *call)
{
    Arena *arena = tree->arena;
    const size_t arity = call_params(tree->model, call)->count;
    Text key = text_new(arena);
    pack_number(&key, node);
    pack_number(&key, call->operation);
    pack_values(&key, call->arguments, arity);
    pack_indices(&key, &call->inputs);
    pack_indices(&key, &call->picks);
    if (intern_find_bytes(&tree->node_keys, key.bytes, key.length) == NO_INDEX) {
        Step step = {call_copy(arena, tree->model, call)};
        step.outcome = interp_call(tree->interp, arena, node_state(tree, node), &step.call);
        VEC_PUSH(arena, &tree->nodes, (TreeNode){node, step, tree->nodes.items[node].depth + 1});
    }
    return find_or_number(tree, &key);
}

Index tree_play(TestTree *tree, Index node, const Calls *calls)
{
    for (size_t i = 0; i < calls->count; i++)
        node = tree_step(tree, node, &calls->items[i]);
    return node;
}

Index tree_root(TestTree *tree, State state)
{
    const size_t cells = tree->model->cell_count;
    Text key = text_new(tree->arena);
    pack_number(&key, NO_INDEX);
    pack_values(&key, state.cells, cells);
    const Index root = find_or_number(tree, &key);
    if (root == tree->nodes.count) {
        const State copy = {ARENA_COPY(tree->arena, Value, state.cells, cells)};
        VEC_PUSH(tree->arena, &tree->nodes, (TreeNode){NO_INDEX, {{NO_INDEX}, {.state = copy}}});
    }
    return root;
}

/* A state on the wire has no place for what a machine remembers or has deferred. */
static bool can_be_set(const TestTree *tree, Index node)
{
    const Model *model = tree->model;
    for (size_t cell = cell_of_deferred(model); model->states.count > 0 && cell < model->stale_cell;
         cell++)
        if (!value_equal(node_state(tree, node).cells[cell], node_state(tree, 0).cells[cell]))
            return false;
    return true;
}

Index tree_shorten(TestTree *tree, Index end, size_t kept)
{
    if (tree->options->preambles != PREAMBLES_ARTIFICIAL || tree->nodes.items[end].depth <= kept)
        return end;
    const Calls calls = {ARENA_ARRAY(tree->arena, Call, kept), kept, kept};
    Index cut = end;
    for (size_t i = kept; i-- > 0; cut = tree->nodes.items[cut].parent) {
        calls.items[i] = tree->nodes.items[cut].step.call;
        if (call_passes(tree->model, &calls.items[i], VALUE_STALE))
            return end; /* only calls can leave the system with such a name */
    }
    if (!can_be_set(tree, cut))
        return end;
    return tree_play(tree, tree_root(tree, node_state(tree, cut)), &calls);
}

static void enlist(TestTree *tree, Arena *scratch, Index number)
{
    TreeNode *node = &tree->nodes.items[number];
    node->is_in_candidate = true;
    if (node->parent != NO_INDEX)
        VEC_PUSH(tree->arena, &tree->nodes.items[node->parent].children, number);
    const State before = node_state(tree, node->parent != NO_INDEX ? node->parent : number);
    const IndexVec features = features_of_step(scratch, tree->model, before, &node->step);
    for (size_t i = 0; i < features.count; i++)
        VEC_PUSH(tree->arena, &tree->nodes_by_feature[features.items[i]], number);
}

void tree_add_candidate(TestTree *tree, Candidate candidate)
{
    VEC_PUSH(tree->arena, &tree->list, candidate);
    Arena *scratch = arena_new(tree->arena);
    for (Index at = candidate.end; at != NO_INDEX && !tree->nodes.items[at].is_in_candidate;
         at = tree->nodes.items[at].parent)
        enlist(tree, scratch, at);
    arena_destroy(scratch);
}

IndexVec tree_path(const TestTree *tree, Arena *arena, Index end)
{
    size_t length = tree->nodes.items[end].depth + 1;
    const IndexVec path = {ARENA_ARRAY(arena, Index, length), length, length};
    for (Index at = end; at != NO_INDEX; at = tree->nodes.items[at].parent)
        path.items[--length] = at;
    return path;
}

IndexVec tree_nodes_for(const TestTree *tree, Arena *arena, const Goal *goal)
{
    IndexVec *filed = &tree->nodes_by_feature[feature_of_goal(tree->model, goal)];
    filed->count = sort_unique_indices(filed->items, filed->count);
    IndexVec nodes = *filed;
    VEC_DETACH(arena, &nodes);
    return nodes;
}

bool node_meets(const TestTree *tree, Index node, const Goal *goal)
{
    const TreeNode *at = &tree->nodes.items[node];
    if (at->parent != NO_INDEX)
        return interp_step_meets(tree->interp, node_state(tree, at->parent), &at->step, goal);
    /* The reset enters states and may fire transitions, though it is no call. */
    return goal->operation == NO_INDEX &&
           interp_step_meets(tree->interp, at->step.outcome.state, &at->step, goal);
}

bool node_covers(const TestTree *tree, Index node, const Target *target)
{
    if (!target->then)
        return node_meets(tree, node, &target->goals.items[0]);
    const Index parent = tree->nodes.items[node].parent;
    return parent != NO_INDEX && node_meets(tree, node, target->then) &&
           node_meets(tree, parent, &target->goals.items[0]);
}

Index tree_end_of_calls(TestTree *tree, const Target *target)
{
    const Index end = tree_play(tree, 0, &target->calls);
    return target->is_scenario ? end : tree_shorten(tree, end, 1);
}

IndexVec tree_covering(TestTree *tree, Arena *arena, const Target *target, Budget *budget)
{
    if (target->mutant)
        return killing_nodes(tree, arena, target->mutant, budget);
    IndexVec covering = {0};
    if (target->calls.count > 0) {
        if (target->status == TARGET_COVERED)
            VEC_PUSH(arena, &covering, tree_end_of_calls(tree, target));
        return covering;
    }
    const IndexVec nodes =
        tree_nodes_for(tree, arena, target->then ? target->then : &target->goals.items[0]);
    budget_spend(budget, WORK_PER_NODE * (1 + nodes.count));
    for (size_t i = 0; i < nodes.count; i++)
        if (node_covers(tree, nodes.items[i], target))
            VEC_PUSH(arena, &covering, nodes.items[i]);
    return covering;
}

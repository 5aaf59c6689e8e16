/* That each of n operations keeps each of n variables would take n squared short tests. A few walks
 * show most of it: each moves as many variables as it can, so that every call on the way is made
 * with many of them away from their initial values. The first goes through the operations forwards,
 * the second backwards, and the others at random. */
#include "base/random.h"
#include "base/tunables.h"
#include "testgen/suite/phases.h"

enum { MANY_KEPT_VARIABLES = 12, WORK_PER_LOOK = 10 };

typedef struct {
    TestTree *tree;
    Arena *scratch;
    Budget budget;
    IndexVec *open; /* by operation: its targets that no walk has met */
    Candidate best; /* the walk so far, up to the last call that met one */
    size_t met_count;
} FrameWalk;

static size_t moved_cells(const TestTree *tree, State state)
{
    size_t count = 0;
    for (size_t cell = 0; cell < tree->model->cell_count; cell++)
        count += !value_equal(state.cells[cell], node_state(tree, 0).cells[cell]);
    return count;
}

/* The node after the operation's most moving call, if that moves more or meets a target. */
static Index try_operation(FrameWalk *walk, Index node, Index operation)
{
    TestTree *tree = walk->tree;
    Steps steps = {0};
    arena_clear(walk->scratch);
    interp_try_enabled(tree->interp, walk->scratch, node_state(tree, node), operation,
                       &walk->budget, &steps);
    const Step *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < steps.count; i++) {
        const Outcome *outcome = &steps.items[i].outcome;
        const size_t moved =
            outcome->kind == OUTCOME_TAKEN ? 1 + moved_cells(tree, outcome->state) : 0;
        best = moved > most ? &steps.items[i] : best;
        most = MAX(moved, most);
    }
    if (!best)
        return node;
    const Index next = tree_step(tree, node, &best->call);
    IndexVec *open = &walk->open[operation];
    budget_spend(&walk->budget, work_of_call(tree->model) + WORK_PER_LOOK * open->count);
    size_t left = 0;
    for (size_t i = 0; i < open->count; i++) {
        Target *target = &tree->targets.list.items[open->items[i]];
        if (node_meets(tree, next, &target->goals.items[0])) {
            target->status = TARGET_COVERED;
            walk->best = (Candidate){next, open->items[i]};
            walk->met_count++;
        } else {
            open->items[left++] = open->items[i];
        }
    }
    open->count = left;
    return walk->best.end == next || most > 1 + moved_cells(tree, node_state(tree, node)) ? next
                                                                                          : node;
}

/* True if the walk was shorter than the tests that it stands for. */
static bool add_walk(FrameWalk *walk, const IndexVec *order)
{
    walk->met_count = 0;
    walk->best = (Candidate){0};
    for (Index node = 0, before = NO_INDEX; node != before;) {
        before = node;
        for (size_t i = 0; i < order->count && budget_check(&walk->budget); i++)
            node = try_operation(walk, node, order->items[i]);
    }
    if (walk->met_count > 0)
        tree_add_candidate(walk->tree, walk->best);
    return 2 * walk->met_count > walk->tree->nodes.items[walk->best.end].depth;
}

void add_frame_walks(TestTree *tree, IndexVec *plain)
{
    const Model *model = tree->model;
    Arena *arena = arena_new(tree->arena);
    FrameWalk walk = {tree, arena_new(arena), budget_part(tree->budget, WORK_FRAME_WALKS),
                      ARENA_ARRAY(arena, IndexVec, model->operations.count)};
    bool has_many = false;
    for (size_t i = 0; i < plain->count; i++) {
        const Target *target = &tree->targets.list.items[plain->items[i]];
        if (target->is_about_frame) {
            VEC_PUSH(arena, &walk.open[target->operation], plain->items[i]);
            has_many |= walk.open[target->operation].count > MANY_KEPT_VARIABLES;
        }
    }
    IndexVec order = {0};
    for (Index i = 0; i < model->operations.count; i++)
        if (!model->operations.items[i].is_internal)
            VEC_PUSH(arena, &order, i);
    Random random = random_new(tree->options->seed, 0);
    for (size_t round = 0; has_many && add_walk(&walk, &order); round++) {
        for (size_t i = 0; i < order.count / 2; i++) {
            const Index early = order.items[i];
            order.items[i] = order.items[order.count - 1 - i];
            order.items[order.count - 1 - i] = early;
        }
        if (round > 0)
            random_shuffle(&random, order.items, order.count);
    }
    budget_settle(tree->budget, &walk.budget);
    size_t left = 0;
    for (size_t i = 0; i < plain->count; i++)
        if (tree->targets.list.items[plain->items[i]].status != TARGET_COVERED)
            plain->items[left++] = plain->items[i];
    plain->count = left;
    arena_destroy(arena);
}

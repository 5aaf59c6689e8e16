#include "testgen/suite/sweep.h"

#include "base/tunables.h"
#include "testgen/suite/feature.h"

enum { MANY_TRANSITIONS = 300, CALLS_PER_GOAL = 30 };

typedef struct {
    TestTree *tree;
    Arena *arena, *scratch;
    const Goals *goals;
    Arrival *arrivals;
    Explorer *explorer;
    IndexVec *waiting; /* by feature: goals */
    IndexVec nodes;    /* by the explorer's number of a state; NO_INDEX until it is needed */
    size_t open_count;
} Sweep;

static Index node_of_state(Sweep *sweep, Index id)
{
    while (sweep->nodes.count < explorer_seen_count(sweep->explorer))
        VEC_PUSH(sweep->arena, &sweep->nodes, NO_INDEX);
    IndexVec way_back = {0};
    for (; sweep->nodes.items[id] == NO_INDEX; id = explorer_parent(sweep->explorer, id))
        VEC_PUSH(sweep->scratch, &way_back, id);
    Index node = sweep->nodes.items[id];
    while (way_back.count > 0) {
        id = VEC_POP(&way_back);
        node = tree_step(sweep->tree, node, explorer_last_call(sweep->explorer, id));
        sweep->nodes.items[id] = node;
    }
    return node;
}

static bool arrives(Sweep *sweep, const Visit *visit, Index number)
{
    const Goal *goal = &sweep->goals->items[number];
    Step step;
    if (!interp_meets(sweep->tree->interp, sweep->scratch, visit->state, goal, &step))
        return false;
    const Index before = node_of_state(sweep, visit->id);
    const Index node =
        goal->kind == GOAL_STATE ? before : tree_step(sweep->tree, before, &step.call);
    sweep->arrivals[number] = (Arrival){TARGET_COVERED, 0, before, node, true};
    sweep->open_count--;
    return true;
}

static void look_at(Sweep *sweep, const Visit *visit, Budget *budget)
{
    const Model *model = sweep->tree->model;
    const IndexVec features = features_of_visit(sweep->scratch, model, visit);
    for (size_t i = 0; i < features.count; i++) {
        IndexVec *waiting = &sweep->waiting[features.items[i]];
        budget_spend(budget, work_of_call(model) * waiting->count);
        size_t left = 0;
        for (size_t k = 0; k < waiting->count; k++)
            if (!arrives(sweep, visit, waiting->items[k]))
                waiting->items[left++] = waiting->items[k];
        waiting->count = left;
    }
}

static bool has_fault(const Visit *visit)
{
    for (size_t i = 0; i < visit->steps.count; i++)
        if (visit->steps.items[i].outcome.kind == OUTCOME_FAULT)
            return true;
    return false;
}

void sweep_for_goals(TestTree *tree, Index from, const Goals *goals, Budget *budget,
                     Arrival *arrivals)
{
    const Model *model = tree->model;
    if (model->transitions.count < MANY_TRANSITIONS || tree->options->planner->ours)
        return;
    Arena *arena = arena_new(tree->arena);
    Sweep sweep = {tree,
                   arena,
                   arena_new(arena),
                   goals,
                   arrivals,
                   explorer_new(arena, model, node_state(tree, from)),
                   ARENA_ARRAY(arena, IndexVec, feature_count(model)),
                   .open_count = goals->count};
    VEC_PUSH(arena, &sweep.nodes, from);
    for (Index i = 0; i < goals->count; i++)
        VEC_PUSH(arena, &sweep.waiting[feature_of_goal(model, &goals->items[i])], i);

    Budget part = budget_part(budget, WORK_MACHINE_SWEEP +
                                          CALLS_PER_GOAL * work_of_call(model) * goals->count);
    bool is_sound = true;
    for (Visit visit;
         is_sound && sweep.open_count > 0 && explorer_next(sweep.explorer, &part, &visit);
         arena_clear(sweep.scratch)) {
        look_at(&sweep, &visit, &part);
        is_sound = !has_fault(&visit);
    }
    budget_settle(budget, &part);
    for (size_t i = 0; i < goals->count; i++) {
        if (!is_sound) /* the planner reports the fault, with the way to it */
            arrivals[i].status = TARGET_UNKNOWN;
        else if (arrivals[i].status == TARGET_UNKNOWN && explorer_is_complete(sweep.explorer))
            arrivals[i].status = TARGET_UNREACHABLE;
    }
    arena_destroy(arena);
}

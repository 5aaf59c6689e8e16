/* A target that just one call in one state meets forces that arc. For each other target that
 * no required arc meets yet, the one nearest to the start is required. */
#include "testgen/suite/routing.h"

#include "base/tunables.h"
#include "testgen/reach/feature.h"

#include <string.h>

enum { WORK_PER_MATCH = 2, WORK_PER_CONDITION = 50 };

typedef struct {
    const Goal *goal;
    IndexVec arcs; /* that meet it, nearest first */
} Witnesses;

typedef struct {
    TestTree *tree;
    Arena *arena;
    Explorer *explorer;
    Digraph graph;
    Calls calls;                /* by arc */
    VEC(Witnesses) witnesses;   /* for each goal of each target in turn */
    IndexVec *goals_by_feature; /* as numbers among the witnesses */
    VEC(Goals) duties;          /* by arc: the goals that it is required for */
} Map;

IndexVec visit_meeting(const TestTree *tree, Arena *arena, const Visit *visit, const Goal *goal,
                       Steps *steps)
{
    IndexVec meeting = {0};
    Step refused;
    if (goal->kind == GOAL_NOT_ENABLED) {
        if (interp_meets_among(tree->interp, arena, visit->state, &visit->steps, goal, &refused)) {
            VEC_PUSH(arena, &meeting, (Index)steps->count);
            if (steps->items == visit->steps.items)
                VEC_DETACH(arena, steps);
            VEC_PUSH(arena, steps, refused);
        }
        return meeting;
    }
    for (Index i = 0; i < visit->steps.count; i++)
        if (visit->ids[i] != NO_INDEX &&
            interp_step_meets(tree->interp, visit->state, &visit->steps.items[i], goal))
            VEC_PUSH(arena, &meeting, i);
    return meeting;
}

static Index add_arc(Map *map, Index from, Index to, const Call *call)
{
    VEC_PUSH(map->arena, &map->calls, call_copy(map->arena, map->tree->model, call));
    VEC_PUSH(map->arena, &map->graph.arcs, (Arc){from, to});
    VEC_PUSH(map->arena, &map->duties, (Goals){0});
    return (Index)map->graph.arcs.count - 1;
}

static void map_visit(Map *map, Arena *scratch, const Visit *visit, Budget *budget)
{
    Index *arcs = ARENA_ARRAY(scratch, Index, visit->steps.count);
    for (size_t i = 0; i < visit->steps.count; i++)
        if (visit->ids[i] != NO_INDEX)
            arcs[i] = add_arc(map, visit->id, visit->ids[i], &visit->steps.items[i].call);
    const IndexVec features = features_of_visit(scratch, map->tree->model, visit);
    IndexVec candidates = {0};
    for (size_t i = 0; i < features.count; i++)
        VEC_APPEND(scratch, &candidates, &map->goals_by_feature[features.items[i]]);
    for (size_t i = 0; i < candidates.count && budget->reached == LIMIT_NONE; i++) {
        Witnesses *witnesses = &map->witnesses.items[candidates.items[i]];
        const Goal *goal = witnesses->goal;
        if (goal->kind == GOAL_NOT_ENABLED && witnesses->arcs.count > 0)
            continue;
        Steps steps = visit->steps;
        const IndexVec meeting = visit_meeting(map->tree, scratch, visit, goal, &steps);
        const bool is_dear = goal->condition || goal->kind == GOAL_NOT_ENABLED;
        budget_spend(budget, (steps.count + 1) * (is_dear ? WORK_PER_CONDITION : WORK_PER_MATCH));
        for (size_t k = 0; k < meeting.count; k++) {
            const Index step = meeting.items[k];
            const Index arc = step < visit->steps.count
                                  ? arcs[step]
                                  : add_arc(map, visit->id, visit->id, &steps.items[step].call);
            VEC_PUSH(map->arena, &witnesses->arcs, arc);
        }
    }
}

static bool is_all_met(const Map *map)
{
    for (size_t i = 0; i < map->witnesses.count; i++)
        if (map->witnesses.items[i].arcs.count == 0)
            return false;
    return true;
}

/* False unless the graph is complete, and proves that what it does not meet is unreachable. */
static bool draw_map(Map *map, const IndexVec *targets)
{
    TestTree *tree = map->tree;
    for (size_t i = 0; i < targets->count; i++) {
        const Goals *goals = &tree->targets.list.items[targets->items[i]].goals;
        for (size_t k = 0; k < goals->count; k++)
            VEC_PUSH(map->arena, &map->witnesses, (Witnesses){&goals->items[k]});
    }
    map->goals_by_feature = ARENA_ARRAY(map->arena, IndexVec, feature_count(tree->model));
    for (Index i = 0; i < map->witnesses.count; i++) {
        const Index feature = feature_of_goal(tree->model, map->witnesses.items[i].goal);
        VEC_PUSH(map->arena, &map->goals_by_feature[feature], i);
    }
    Budget budget = budget_part(tree->budget, WORK_TOUR_GRAPH);
    Arena *scratch = arena_new(map->arena);
    GraphCursor cursor = graph_cursor(map->arena, reach_graph(tree->reach));
    cursor.wants_states = true;
    for (Visit visit; cursor_next(&cursor, &budget, &visit); arena_clear(scratch))
        map_visit(map, scratch, &visit, &budget);
    budget_settle(tree->budget, &budget);
    map->graph.node_count = explorer_seen_count(map->explorer);
    return budget.reached == LIMIT_NONE && cursor_has_seen_all(&cursor) &&
           (reach_graph_is_exact(tree->reach) || is_all_met(map));
}

/* Leaves the witnesses of the one goal that counts for each target that can be reached. */
static void settle(Map *map, const IndexVec *targets)
{
    const Witnesses *next = map->witnesses.items;
    size_t kept = 0;
    for (size_t i = 0; i < targets->count; i++) {
        Target *target = &map->tree->targets.list.items[targets->items[i]];
        const size_t goal_count = target->goals.count;
        Arrival arrival = {TARGET_UNREACHABLE};
        while (arrival.goal < goal_count && next[arrival.goal].arcs.count == 0)
            arrival.goal++;
        if (arrival.goal < goal_count) {
            arrival.status = TARGET_COVERED;
            map->witnesses.items[kept++] = next[arrival.goal];
        }
        target_settle(target, &arrival);
        next += goal_count;
    }
    map->witnesses.count = kept;
}

static bool is_forced(const Witnesses *witnesses)
{
    return witnesses->arcs.count == 1 && witnesses->goal->kind != GOAL_NOT_ENABLED;
}

static void require_arcs(Map *map, bool forced)
{
    for (size_t i = 0; i < map->witnesses.count; i++) {
        const Witnesses *witnesses = &map->witnesses.items[i];
        if (is_forced(witnesses) != forced)
            continue;
        size_t k = 0;
        while (k < witnesses->arcs.count &&
               !map->graph.arcs.items[witnesses->arcs.items[k]].is_required)
            k++;
        const Index arc = witnesses->arcs.items[k < witnesses->arcs.count ? k : 0];
        map->graph.arcs.items[arc].is_required = true;
        VEC_PUSH(map->arena, &map->duties.items[arc], *witnesses->goal);
    }
}

static bool stands_for(const Map *map, Arena *scratch, State before, const Step *step, Index arc)
{
    Interpreter *interp = map->tree->interp;
    const Goals *duties = &map->duties.items[arc];
    for (size_t i = 0; i < duties->count; i++)
        if (!interp_step_meets(interp, before, step, &duties->items[i]))
            return false;
    const State to = explorer_state(map->explorer, scratch, map->graph.arcs.items[arc].to);
    const InternKey wanted = interp_state_key(interp, scratch, to);
    const InternKey reached = interp_state_key(interp, scratch, step->outcome.state);
    return step_is_playable(map->tree->model, step) && wanted.size == reached.size &&
           memcmp(wanted.bytes, reached.bytes, wanted.size) == 0;
}

/* The tour may have arrived with its objects in other slots than the explorer did. */
static Index follow(Map *map, Arena *scratch, Index node, Index arc)
{
    TestTree *tree = map->tree;
    const Call *call = &map->calls.items[arc];
    if (tree->model->slot_classes.count == 0)
        return tree_step(tree, node, call);
    arena_clear(scratch);
    const Steps steps =
        interp_try_all(tree->interp, scratch, node_state(tree, node), call->operation);
    for (size_t i = 0; i < steps.count; i++)
        if (stands_for(map, scratch, node_state(tree, node), &steps.items[i], arc))
            return tree_step(tree, node, &steps.items[i].call);
    return NO_INDEX;
}

Routing routing_find(TestTree *tree, Arena *arena, const IndexVec *targets)
{
    Map map = {tree, arena, reach_graph_explorer(reach_graph(tree->reach))};
    if (!draw_map(&map, targets))
        return (Routing){0};
    settle(&map, targets);
    require_arcs(&map, true);
    Routing routing = {.forced = {map.graph.node_count}};
    VEC_APPEND(arena, &routing.forced.arcs, &map.graph.arcs);
    require_arcs(&map, false);

    Budget budget = budget_part(tree->budget, WORK_TOUR_FLOW);
    Walks walks = {0};
    routing.is_found = postman_route(arena, &map.graph, &budget, &walks);
    budget_settle(tree->budget, &budget);
    Arena *scratch = arena_new(arena);
    for (size_t i = 0; i < walks.count && routing.is_found; i++) {
        Index node = 0;
        for (size_t k = 0; k < walks.items[i].count && node != NO_INDEX; k++)
            node = follow(&map, scratch, node, walks.items[i].items[k]);
        VEC_PUSH(arena, &routing.ends, node);
        routing.is_found = node != NO_INDEX;
    }
    return routing;
}

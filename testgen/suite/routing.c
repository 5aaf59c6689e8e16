/* An objective that just one call in one state meets forces that arc. For each other objective that
 * no required arc meets yet, the one nearest to the start is required. */
#include "testgen/suite/routing.h"

#include "testgen/suite/cue.h"

#include <string.h>

#define WORK_FOR_GRAPH (WORK_PER_SECOND / 2)
#define WORK_FOR_FLOW (2 * WORK_PER_SECOND)

enum { WORK_PER_MATCH = 2, WORK_PER_CONDITION = 50 };

typedef struct {
    const Aim *aim;
    IndexVec arcs; /* that meet it, nearest first */
} Witnesses;

typedef struct {
    Drafts *drafts;
    Arena *arena;
    Explorer *explorer;
    Digraph graph;
    Calls calls;              /* by arc */
    VEC(Witnesses) witnesses; /* for each aim of each objective in turn */
    IndexVec *aims_by_cue;    /* as numbers among the witnesses */
    VEC(Aims) duties;         /* by arc: the aims that it is required for */
} Map;

IndexVec visit_meeting(const Drafts *drafts, Arena *arena, const Visit *visit, const Aim *aim,
                       Steps *steps)
{
    IndexVec meeting = {0};
    Step refused;
    if (aim->kind == AIM_NOT_ENABLED) {
        if (interp_meets(drafts->interp, arena, visit->state, aim, &refused)) {
            VEC_PUSH(arena, &meeting, (Index)steps->count);
            if (steps->items == visit->steps.items)
                VEC_DETACH(arena, steps);
            VEC_PUSH(arena, steps, refused);
        }
        return meeting;
    }
    for (Index i = 0; i < visit->steps.count; i++)
        if (visit->ids[i] != NO_INDEX &&
            interp_step_meets(drafts->interp, visit->state, &visit->steps.items[i], aim))
            VEC_PUSH(arena, &meeting, i);
    return meeting;
}

static Index add_arc(Map *map, Index from, Index to, const Call *call)
{
    VEC_PUSH(map->arena, &map->calls, call_copy(map->arena, map->drafts->model, call));
    VEC_PUSH(map->arena, &map->graph.arcs, (Arc){from, to});
    VEC_PUSH(map->arena, &map->duties, (Aims){0});
    return (Index)map->graph.arcs.count - 1;
}

static void map_visit(Map *map, Arena *scratch, const Visit *visit, Budget *budget)
{
    Index *arcs = ARENA_ARRAY(scratch, Index, visit->steps.count);
    for (size_t i = 0; i < visit->steps.count; i++)
        if (visit->ids[i] != NO_INDEX)
            arcs[i] = add_arc(map, visit->id, visit->ids[i], &visit->steps.items[i].call);
    const IndexVec cues = cues_of_visit(scratch, map->drafts->model, visit);
    IndexVec candidates = {0};
    for (size_t i = 0; i < cues.count; i++)
        VEC_APPEND(scratch, &candidates, &map->aims_by_cue[cues.items[i]]);
    for (size_t i = 0; i < candidates.count; i++) {
        Witnesses *witnesses = &map->witnesses.items[candidates.items[i]];
        const Aim *aim = witnesses->aim;
        if (aim->kind == AIM_NOT_ENABLED && witnesses->arcs.count > 0)
            continue;
        Steps steps = visit->steps;
        const IndexVec meeting = visit_meeting(map->drafts, scratch, visit, aim, &steps);
        const bool is_dear = aim->condition || aim->kind == AIM_NOT_ENABLED;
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

static bool draw_map(Map *map, const IndexVec *objectives)
{
    Drafts *drafts = map->drafts;
    for (size_t i = 0; i < objectives->count; i++) {
        const Aims *aims = &drafts->objectives.list.items[objectives->items[i]].aims;
        for (size_t k = 0; k < aims->count; k++)
            VEC_PUSH(map->arena, &map->witnesses, (Witnesses){&aims->items[k]});
    }
    map->aims_by_cue = ARENA_ARRAY(map->arena, IndexVec, cue_count(drafts->model));
    for (Index i = 0; i < map->witnesses.count; i++) {
        const Index cue = cue_of_aim(drafts->model, map->witnesses.items[i].aim);
        VEC_PUSH(map->arena, &map->aims_by_cue[cue], i);
    }
    Budget budget = budget_part(drafts->budget, WORK_FOR_GRAPH);
    Arena *scratch = arena_new(map->arena);
    for (Visit visit; explorer_next(map->explorer, &budget, &visit); arena_clear(scratch))
        map_visit(map, scratch, &visit, &budget);
    budget_settle(drafts->budget, &budget);
    map->graph.node_count = explorer_seen_count(map->explorer);
    return explorer_is_complete(map->explorer);
}

/* Leaves the witnesses of the one aim that counts for each objective that can be reached. */
static void settle(Map *map, const IndexVec *objectives)
{
    const Witnesses *next = map->witnesses.items;
    size_t kept = 0;
    for (size_t i = 0; i < objectives->count; i++) {
        Objective *objective = &map->drafts->objectives.list.items[objectives->items[i]];
        const size_t aim_count = objective->aims.count;
        Arrival arrival = {TARGET_UNREACHABLE};
        while (arrival.aim < aim_count && next[arrival.aim].arcs.count == 0)
            arrival.aim++;
        if (arrival.aim < aim_count) {
            arrival.status = TARGET_COVERED;
            map->witnesses.items[kept++] = next[arrival.aim];
        }
        objective_settle(objective, &arrival);
        next += aim_count;
    }
    map->witnesses.count = kept;
}

static bool is_forced(const Witnesses *witnesses)
{
    return witnesses->arcs.count == 1 && witnesses->aim->kind != AIM_NOT_ENABLED;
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
        VEC_PUSH(map->arena, &map->duties.items[arc], *witnesses->aim);
    }
}

static bool stands_for(const Map *map, Arena *scratch, State before, const Step *step, Index arc)
{
    Interpreter *interp = map->drafts->interp;
    const Aims *duties = &map->duties.items[arc];
    for (size_t i = 0; i < duties->count; i++)
        if (!interp_step_meets(interp, before, step, &duties->items[i]))
            return false;
    const State to = explorer_state(map->explorer, scratch, map->graph.arcs.items[arc].to);
    const InternKey wanted = interp_state_key(interp, scratch, to);
    const InternKey reached = interp_state_key(interp, scratch, step->outcome.state);
    return step_is_playable(map->drafts->model, step) && wanted.size == reached.size &&
           memcmp(wanted.bytes, reached.bytes, wanted.size) == 0;
}

/* The tour may have arrived with its objects in other slots than the explorer did. */
static Index follow(Map *map, Arena *scratch, Index node, Index arc)
{
    Drafts *drafts = map->drafts;
    const Call *call = &map->calls.items[arc];
    if (drafts->model->slot_classes.count == 0)
        return drafts_step(drafts, node, call);
    arena_clear(scratch);
    const Steps steps =
        interp_try_all(drafts->interp, scratch, node_state(drafts, node), call->operation);
    for (size_t i = 0; i < steps.count; i++)
        if (stands_for(map, scratch, node_state(drafts, node), &steps.items[i], arc))
            return drafts_step(drafts, node, &steps.items[i].call);
    return NO_INDEX;
}

Routing routing_find(Drafts *drafts, Arena *arena, const IndexVec *objectives)
{
    Map map = {drafts, arena, explorer_new(arena, drafts->model, node_state(drafts, 0))};
    if (!draw_map(&map, objectives))
        return (Routing){0};
    settle(&map, objectives);
    require_arcs(&map, true);
    Routing routing = {.forced = {map.graph.node_count}};
    VEC_APPEND(arena, &routing.forced.arcs, &map.graph.arcs);
    require_arcs(&map, false);

    Budget budget = budget_part(drafts->budget, WORK_FOR_FLOW);
    Walks walks = {0};
    routing.is_found = postman_route(arena, &map.graph, &budget, &walks);
    budget_settle(drafts->budget, &budget);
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

/* A* must reopen only where its estimate is inconsistent: it falls along an edge by more than the
 * edge costs. Chance seldom turns that into a wrong plan, so we look for just such an edge, from
 * `high` to `low` on every optimal way on, and put a new initial state before it:
 *
 *     start ──1──▶ high ──▶ low ──▶ ... goal      the optimal plan
 *     start ──2 more than that──▶ low             expanded first, and closed
 *     start ──1 more than the optimum──▶ goal     now looks better than going on from `low`
 */
#include "mtcore/hunt/traps.h"

#include "base/tunables.h"
#include "mtcore/mutants/graph.h"

#include <inttypes.h>

enum {
    DRAWN_ACTIONS = 9,
    ADDED_ACTIONS = 3,
    COST_STEP = 3, /* costs are its multiples, so that the two added ones fit in between */
    GREED_TRIES = 60,
    INCONSISTENCY_TRIES = 300,
};

typedef uint32_t AtomSet;

typedef struct {
    AtomSet needs, adds, deletes;
    Cost cost;
} StripsAction;

typedef struct {
    size_t atom_count, action_count;
    StripsAction actions[DRAWN_ACTIONS + ADDED_ACTIONS];
    AtomSet init, goal;
    bool has_costs;
} Strips;

static AtomSet some_atoms(Random *random, size_t atom_count, size_t draws)
{
    AtomSet set = 0;
    for (; draws > 0; draws--)
        set |= 1U << random_below(random, atom_count);
    return set;
}

/* The atoms are the start, then means, then goals. Cheap actions lead from means to means, and dear
 * ones achieve overlapping sets of goals, which is what relaxations misjudge. */
static Strips random_strips(Random *random, bool has_costs)
{
    const size_t means = 2 + random_below(random, 2);
    const size_t goals = 3 + random_below(random, 2);
    Strips strips = {1 + means + goals, DRAWN_ACTIONS, .init = 1, .has_costs = has_costs};
    strips.goal = ((1U << goals) - 1) << (1 + means);
    for (size_t i = 0; i < strips.action_count; i++) {
        StripsAction *action = &strips.actions[i];
        const bool is_cheap = i < means;
        action->needs = some_atoms(random, 1 + (is_cheap ? i : means), 1);
        action->adds = is_cheap ? 2U << i
                                : some_atoms(random, goals, 1 + random_chance(random, 70))
                                      << (1 + means);
        const size_t deletable = random_chance(random, 20) ? strips.atom_count : 1 + means;
        action->deletes = some_atoms(random, deletable, random_chance(random, 85)) & ~action->adds;
        action->cost = COST_STEP * (Cost)(is_cheap ? 1 + random_below(random, 3)
                                                   : 8 + random_below(random, 12));
    }
    return strips;
}

static void write_atoms(Text *out, AtomSet set, bool are_negated)
{
    for (unsigned atom = 0; set >> atom; atom++)
        if (set >> atom & 1)
            text_format(out, are_negated ? " (not (p%u))" : " (p%u)", atom + 1);
}

static void write_action(Text *out, const Strips *strips, size_t number)
{
    const StripsAction *action = &strips->actions[number];
    text_format(out, "(:action a%zu :parameters () :precondition (and", number + 1);
    write_atoms(out, action->needs, false);
    text_add(out, ") :effect (and");
    write_atoms(out, action->adds, false);
    write_atoms(out, action->deletes, true);
    if (strips->has_costs)
        text_format(out, " (increase (total-cost) %" PRId64 ")", action->cost);
    text_add(out, "))");
}

static const Specimen *specimen_of(Arena *arena, const Strips *strips)
{
    Text domain = text_new(arena), problem = text_new(arena);
    text_add(&domain, "(define (domain hunt) (:predicates");
    write_atoms(&domain, (1U << strips->atom_count) - 1, false);
    text_add(&domain, strips->has_costs ? ") (:functions (total-cost) - number)" : ")");
    for (size_t i = 0; i < strips->action_count; i++)
        write_action(&domain, strips, i);
    text_add(&domain, ")");
    text_add(&problem, "(define (problem hunt-1) (:domain hunt) (:init");
    write_atoms(&problem, strips->init, false);
    text_add(&problem, strips->has_costs ? " (= (total-cost) 0)) (:goal (and" : ") (:goal (and");
    write_atoms(&problem, strips->goal, false);
    text_add(&problem, strips->has_costs ? ")) (:metric minimize (total-cost)))" : ")))");
    return specimen_of_texts(arena, text_string(&domain), text_string(&problem), WORK_HUNT_ORACLE);
}

/* Spares reading most of the tasks that have no plan. */
static bool is_relaxed_solvable(const Strips *strips)
{
    AtomSet reached = strips->init;
    for (size_t round = 0; round < strips->atom_count; round++)
        for (size_t i = 0; i < strips->action_count; i++)
            reached |= strips->actions[i].needs & ~reached ? 0 : strips->actions[i].adds;
    return !(strips->goal & ~reached);
}

/* NULL unless it has a plan. */
static const Specimen *solvable_specimen(Arena *arena, const Strips *strips)
{
    const Specimen *specimen = is_relaxed_solvable(strips) ? specimen_of(arena, strips) : NULL;
    return specimen && specimen->truth.status == PLAN_FOUND ? specimen : NULL;
}

const Specimen *trap_for_greed(Arena *arena, bool has_costs, Random *random)
{
    static const PlannerOptions searches[] = {
        {.search = "greedy", .heuristic = "ff"},       {.search = "wastar", .heuristic = "lmcut"},
        {.search = "astar", .heuristic = "hadd"},      {.search = "astar", .heuristic = "ff"},
        {.search = "astar", .heuristic = "goalcount"},
    };
    const PlannerOptions *search = &searches[random_below(random, COUNT_OF(searches))];
    Arena *scratch = arena_new(arena);
    const Specimen *trap = NULL;
    for (size_t tries = 0; tries < GREED_TRIES && !trap; tries++, arena_clear(scratch)) {
        const Strips strips = random_strips(random, has_costs);
        const Specimen *specimen = solvable_specimen(scratch, &strips);
        Budget budget = budget_unlimited(arena_runtime(arena));
        if (specimen && planner_solve(scratch, specimen->input.task, search, &budget).plan.cost >
                            specimen->truth.plan.cost)
            trap = specimen_of(arena, &strips);
    }
    arena_destroy(scratch);
    return trap;
}

typedef struct {
    AtomSet atoms;
    Cost estimate, distance; /* to the goal */
} Landscape;

static Cost distance_along(const MutantGraph *graph, const Landscape *states, Successor edge)
{
    return cost_add(graph->task->operators[edge.via].cost, states[edge.state].distance);
}

static AtomSet successor_of(const Strips *strips, AtomSet atoms, Index action)
{
    return (atoms & ~strips->actions[action].deletes) | strips->actions[action].adds;
}

/* For each state of a complete graph, in which each comes after one of its parents. */
static const Landscape *survey_states(Arena *arena, const Strips *strips, MutantGraph *graph,
                                      Budget *budget)
{
    Landscape *states = ARENA_ARRAY(arena, Landscape, graph->nodes.count);
    Heuristic *lmcut = heuristic_lmcut(arena, graph->task, COSTS_REAL, budget);
    states[GRAPH_ROOT].atoms = strips->init;
    for (StateId id = 0; id < graph->nodes.count; id++) {
        const MutantNode *node = &graph->nodes.items[id];
        state_load(graph->state, tree_node(graph->tree, id)->words);
        states[id].estimate = lmcut->estimate(lmcut, graph->state);
        states[id].distance = node->is_goal ? 0 : COST_INFINITE;
        for (const Successor *edge = node->edges; edge < node->edges + node->edge_count; edge++)
            states[edge->state].atoms =
                successor_of(strips, states[id].atoms, graph->task->operators[edge->via].action);
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (StateId id = (StateId)graph->nodes.count; id-- > 0;) {
            const MutantNode *node = &graph->nodes.items[id];
            for (uint32_t i = 0; i < node->edge_count; i++) {
                const Cost distance = distance_along(graph, states, node->edges[i]);
                has_changed |= distance < states[id].distance;
                states[id].distance =
                    distance < states[id].distance ? distance : states[id].distance;
            }
        }
    }
    return states;
}

/* NULL unless just one edge starts an optimal way to the goal. */
static const Successor *only_best_edge(const MutantGraph *graph, const Landscape *states,
                                       StateId id)
{
    const MutantNode *node = &graph->nodes.items[id];
    const Successor *best = NULL;
    size_t count = 0;
    for (const Successor *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        if (distance_along(graph, states, *edge) == states[id].distance) {
            best = edge;
            count++;
        }
    }
    return count == 1 && states[id].distance != COST_INFINITE ? best : NULL;
}

static void put_start_before(Strips *strips, const Landscape *high, const Landscape *low)
{
    const AtomSet start = 1U << strips->atom_count++;
    StripsAction *added = &strips->actions[strips->action_count];
    added[0] = (StripsAction){start, high->atoms, start, 1};
    added[1] = (StripsAction){start, low->atoms, start, 1 + high->distance - low->distance + 2};
    added[2] = (StripsAction){start, strips->goal, start, 1 + high->distance + 1};
    strips->action_count += ADDED_ACTIONS;
    strips->init = start;
}

static bool make_trap_of(Arena *arena, Strips *strips)
{
    const Specimen *specimen = solvable_specimen(arena, strips);
    Budget budget = budget_unlimited(arena_runtime(arena));
    MutantGraph *graph = specimen ? graph_of_task(arena, specimen->input.task, &budget) : NULL;
    if (!graph || !graph_complete(graph, &budget))
        return false;
    const Landscape *states = survey_states(arena, strips, graph, &budget);
    for (StateId id = 0; id < graph->nodes.count; id++) {
        const Successor *edge = only_best_edge(graph, states, id);
        const Landscape *high = &states[id], *low = edge ? &states[edge->state] : NULL;
        if (low && high->estimate - low->estimate > high->distance - low->distance) {
            put_start_before(strips, high, low);
            return true;
        }
    }
    return false;
}

const Specimen *trap_for_closed_states(Arena *arena, Random *random)
{
    Arena *scratch = arena_new(arena);
    const Specimen *trap = NULL;
    for (size_t tries = 0; tries < INCONSISTENCY_TRIES && !trap; tries++, arena_clear(scratch)) {
        Strips strips = random_strips(random, true);
        if (make_trap_of(scratch, &strips))
            trap = specimen_of(arena, &strips);
    }
    arena_destroy(scratch);
    return trap;
}

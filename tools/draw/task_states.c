/* Breadth first over the ground task. A state is labelled with its atoms that can change. */
#include "tools/draw/task_states.h"

#include "pddl/plan.h"
#include "search/ground/ground.h"
#include "search/state/space.h"

enum { WORK_PER_STEP = 50, WORK_PER_ATOM = 40 };
enum { FULL_LINE = 20 }; /* characters, after which no more atoms are added to it */

typedef struct {
    StateGraph *graph;
    bool only_counts;
    Arena *arena, *scratch;
    StateSpace *space;
    StateView *state;
    Interner seen;
    IndexVec depths;
} Gatherer;

static Index reach(Gatherer *g, const StateWord *words, Index depth)
{
    const Interned state =
        intern_bytes(g->arena, &g->seen, words, g->space->word_count * sizeof *words);
    if (state.is_new)
        VEC_PUSH(g->arena, &g->depths, depth);
    return state.index;
}

static const char *state_text(const Gatherer *g)
{
    const GroundTask *task = g->space->task;
    Text text = text_new(g->scratch);
    for (size_t i = 0, line_start = 0; !g->only_counts && i < task->variable_count; i++) {
        const PddlFact *atom = &task->facts[g->state->facts[i]].atom;
        if (atom->symbol == NO_INDEX)
            continue;
        const PddlPredicate *predicate = &task->lifted->predicates.items[atom->symbol];
        if (text.length - line_start > FULL_LINE) {
            text_add_char(&text, '\n');
            line_start = text.length;
        }
        text_format(&text, "%s%s", text.length > line_start ? " " : "",
                    pddl_call_string(g->scratch, task->lifted, predicate->name, atom->objects,
                                     predicate->parameters.count));
    }
    return text.length > 0 ? text_string(&text) : "(empty)";
}

/* Returns the work, with that of putting the state into words. */
static uint64_t expand(Gatherer *g, Index id)
{
    const GroundTask *task = g->space->task;
    state_load(g->state, g->seen.keys.items[id].bytes);
    const Index node = state_graph_add_node(g->graph, state_text(g));
    state_graph_visit(g->graph, id, node);
    const bool is_goal = state_is_goal(g->state, 0);
    const IndexVec *applicable = space_applicable(g->space, g->state);
    if (is_goal || applicable->count == 0)
        state_graph_tag(g->graph, node, is_goal ? TAG_GOAL : TAG_DEAD_END, NULL);
    StateWord *successor = ARENA_ARRAY(g->scratch, StateWord, g->space->word_count);
    for (size_t i = 0; i < applicable->count; i++) {
        space_apply(g->space, g->state, applicable->items[i], successor);
        const Operator *op = &task->operators[applicable->items[i]];
        const PlanStep step = {op->action, op->arguments};
        const char *label = g->only_counts ? "" : plan_step_string(g->scratch, task->lifted, &step);
        state_graph_add_step(g->graph, node, reach(g, successor, g->depths.items[id] + 1), label,
                             false);
    }
    return WORK_PER_STEP * (1 + applicable->count) +
           (g->only_counts ? 0 : WORK_PER_ATOM * task->variable_count);
}

StateGraph *task_state_graph(Arena *arena, const PddlTask *task, GraphLimits limits, Budget *budget)
{
    StateGraph *graph = ARENA_NEW(arena, StateGraph);
    graph->arena = arena;
    Arena *work = arena_new(arena);
    const GroundTask *ground = ground_task(work, task, &task->goal, 1, budget);
    if (ground) {
        StateSpace *space = space_new(work, ground);
        Gatherer g = {graph, limits.only_counts,          work, arena_new(work),
                      space, space_new_state(work, space)};
        reach(&g, space->initial, 0);
        for (Index id = 0; id < g.depths.count && id < limits.max_states; id++) {
            if (g.depths.items[id] > limits.max_depth ||
                !state_graph_has_time(graph, limits, budget) ||
                !budget_spend(budget, expand(&g, id)))
                break;
            state_graph_limit_work(limits, g.depths.count, budget);
            arena_clear(g.scratch);
        }
    }
    arena_destroy(work);
    state_graph_finish(graph, budget);
    return graph;
}

/* Breadth first from the goal. Extraction may have to make the condition of an effect false, and
 * makes a fact false by choosing another value, so those are regressed too.
 *
 * A variable changes at most once a level. So a value that is many changes away from the variable's
 * goal cannot hold shortly before the end, and neither can an operator that needs
 * it apply there. */
#include "search/graphplan/regression.h"

#include "base/sort.h"
#include "search/ground/relevance.h"

typedef struct {
    Arena *arena;
    const Actions *actions;
    Regression *regression;
    DemandWalk walk;
    const BitWord *variables; /* that matter at some depth */
} Regressor;

static void add_fact(Regressor *regressor, Fact fact)
{
    Regression *regression = regressor->regression;
    if (regression->fact_depth[fact] != NO_INDEX)
        return;
    regression->fact_depth[fact] = regression->deepest;
    VEC_PUSH(regressor->arena, &regression->facts, fact);
}

static void add_demanded_facts(Regressor *regressor)
{
    for (Demand demand; demand_walk_next(&regressor->walk, &demand);) {
        const GroundVariable *variable = variable_of_fact(regressor->actions->task, demand.signal);
        add_fact(regressor, demand.signal);
        for (uint32_t value = 0; value < variable->size && !demand.truth; value++)
            add_fact(regressor, variable->first_fact + value);
    }
}

static void add_operator(Regressor *regressor, Index index)
{
    Regression *regression = regressor->regression;
    if (regression->operator_depth[index] != NO_INDEX)
        return;
    regression->operator_depth[index] = regression->deepest;
    VEC_PUSH(regressor->arena, &regression->operators, index);
    const GroundTask *task = regressor->actions->task;
    const Operator *op = &task->operators[index];
    demand_walk_add(&regressor->walk, op->precondition, true);
    for (size_t e = 0; e < op->effect_count; e++)
        if (bits_has(regressor->variables, task->facts[op->effects[e].fact].variable)) {
            demand_walk_add(&regressor->walk, op->effects[e].condition, true);
            demand_walk_add(&regressor->walk, op->effects[e].condition, false);
        }
}

static void regress_goal(Arena *arena, Arena *scratch, const Actions *actions,
                         Regression *regression)
{
    const GroundTask *task = actions->task;
    Regressor regressor = {arena, actions, regression, demand_walk_new(scratch, task),
                           relevance_find(scratch, task, &(Index){0}, 1).variables};
    demand_walk_add(&regressor.walk, task->goals[0].condition, true);
    add_demanded_facts(&regressor);
    for (size_t done = 0; done < regression->facts.count;) {
        for (; done < regression->facts.count; done++)
            FOR_LIST (effect, &actions->setters, regression->facts.items[done])
                add_operator(&regressor, actions->operator_of[*effect]);
        regression->deepest++;
        add_demanded_facts(&regressor);
    }
}

/* The value that the signals ask of the variable, or NO_INDEX. */
static Fact value_in(Signals signals, const GroundVariable *variable)
{
    for (size_t i = 0; i < signals.count; i++)
        if (signals.items[i] - variable->first_fact < variable->size)
            return signals.items[i];
    return NO_INDEX;
}

/* For each value of the goal's variable, the fewest changes to the goal; NO_INDEX if none do. */
static void measure_distances(Arena *arena, const Actions *actions, Fact goal, Index *distances)
{
    const GroundVariable *variable = variable_of_fact(actions->task, goal);
    const Fact first = variable->first_fact, end = first + variable->size;
    for (Fact value = first; value < end; value++)
        distances[value] = value == goal ? 0 : NO_INDEX;
    IndexVec queue = {0};
    VEC_PUSH(arena, &queue, goal);
    for (size_t next = 0; next < queue.count && queue.count < variable->size; next++)
        FOR_LIST (effect, &actions->setters, queue.items[next]) {
            const Operator *op = &actions->task->operators[actions->operator_of[*effect]];
            Fact from = value_in(op->precondition, variable);
            if (from == NO_INDEX)
                from = value_in(actions_effect(actions, *effect)->condition, variable);
            const bool is_any = from == NO_INDEX;
            for (Fact value = is_any ? first : from; value < (is_any ? end : from + 1); value++)
                if (distances[value] == NO_INDEX) {
                    distances[value] = distances[queue.items[next]] + 1;
                    VEC_PUSH(arena, &queue, value);
                }
            if (is_any)
                return;
        }
}

static void deepen(Index *depth, Index least)
{
    if (least > *depth)
        *depth = least;
}

static void deepen_by_distances(Arena *scratch, const Actions *actions, Regression *regression)
{
    const GroundTask *task = actions->task;
    Index *distances = ARENA_ARRAY(scratch, Index, task->fact_count);
    const Signals goal = task->goals[0].condition;
    for (size_t i = 0; i < goal.count && goal.items[i] < task->fact_count; i++)
        measure_distances(scratch, actions, goal.items[i], distances);
    for (Fact fact = 0; fact < task->fact_count; fact++)
        deepen(&regression->fact_depth[fact], distances[fact]);
    for (size_t o = 0; o < task->operator_count; o++) {
        const Signals needed = task->operators[o].precondition;
        for (size_t i = 0; i < needed.count && needed.items[i] < task->fact_count; i++) {
            const Index distance = distances[needed.items[i]];
            deepen(&regression->operator_depth[o],
                   distance - (distance > 0 && distance != NO_INDEX));
        }
    }
}

static int compare_depths(const void *a, const void *b, const void *context)
{
    const Index *depths = context;
    return COMPARE(depths[*(const Index *)a], depths[*(const Index *)b]);
}

static void order_by_depth(Arena *scratch, Regression *regression, IndexVec *items,
                           const Index *depths)
{
    VEC_SORT(scratch, items, compare_depths, depths);
    while (items->count > 0 && depths[VEC_LAST(items)] == NO_INDEX)
        items->count--;
    if (items->count > 0)
        deepen(&regression->deepest, depths[VEC_LAST(items)]);
}

const Regression *regression_new(Arena *arena, const Actions *actions)
{
    const GroundTask *task = actions->task;
    Regression *regression = ARENA_NEW(arena, Regression);
    regression->fact_depth = no_indices(arena, task->fact_count);
    regression->operator_depth = no_indices(arena, task->operator_count);
    Arena *scratch = arena_new(arena);
    regress_goal(arena, scratch, actions, regression);
    deepen_by_distances(scratch, actions, regression);
    order_by_depth(scratch, regression, &regression->facts, regression->fact_depth);
    order_by_depth(scratch, regression, &regression->operators, regression->operator_depth);
    for (size_t v = 0; v < task->variable_count; v++)
        if (regression->fact_depth[task->initial[v]] != NO_INDEX)
            deepen(&regression->initial_depth, regression->fact_depth[task->initial[v]]);
    arena_destroy(scratch);
    return regression;
}

/* Breadth first from the goal. Extraction may have to make the condition of an effect false, and
 * makes a fact false by choosing another value, so those are regressed too. */
#include "search/graphplan/regression.h"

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
    const GroundTask *task = regressor->actions->task;
    if (task->initial[task->facts[fact].variable] == fact)
        regression->initial_depth = regression->deepest;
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

static Index *no_depths(Arena *arena, size_t count)
{
    Index *depths = ARENA_ARRAY(arena, Index, count);
    for (size_t i = 0; i < count; i++)
        depths[i] = NO_INDEX;
    return depths;
}

const Regression *regression_new(Arena *arena, const Actions *actions)
{
    const GroundTask *task = actions->task;
    Regression *regression = ARENA_NEW(arena, Regression);
    regression->fact_depth = no_depths(arena, task->fact_count);
    regression->operator_depth = no_depths(arena, task->operator_count);
    Arena *scratch = arena_new(arena);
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
    arena_destroy(scratch);
    return regression;
}

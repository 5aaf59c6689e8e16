/* Walks the levels of a finished search and spells out what the graph keeps as sets of bits. */
#include "search/graphplan/picture.h"

#include "pddl/print.h"
#include "search/ground/ground.h"

typedef struct {
    Arena *arena;
    const GroundTask *task;
    Actions *actions;
    DemandWalk walk;
    const Level *previous, *level;
    PlanLevel plan;
    Index *previous_places, *places; /* of each fact that is present */
    PictureLevel out;
} Painter;

static const char *atom_label(const Painter *painter, PddlFact atom)
{
    const PddlTask *lifted = painter->task->lifted;
    const PddlPredicate *predicate = &lifted->predicates.items[atom.symbol];
    return pddl_call_string(painter->arena, lifted, predicate->name, atom.objects,
                            predicate->parameters.count);
}

static PictureFact paint_fact(const Painter *painter, Fact fact)
{
    const GroundFact *facts = painter->task->facts;
    PictureFact out = {.atom = facts[fact].atom,
                       .in_plan = index_vec_find(&painter->plan.facts, fact) != NO_INDEX};
    const uint32_t size = variable_of_fact(painter->task, fact)->size;
    if (out.atom.symbol != NO_INDEX) {
        out.label = atom_label(painter, out.atom);
        return out;
    }
    out.atom.objects = NULL;
    out.label = string_format(painter->arena, "%s %s%s", size > 2 ? "none of" : "not",
                              atom_label(painter, facts[fact + 1].atom), size > 2 ? " ..." : "");
    return out;
}

static void paint_facts(Painter *painter)
{
    const IndexVec *facts = &painter->level->facts;
    for (Index i = 0; i < facts->count; i++) {
        const Fact fact = facts->items[i];
        painter->places[fact] = i;
        VEC_PUSH(painter->arena, &painter->out.facts, paint_fact(painter, fact));
        for (Index j = 0; j < i; j++)
            if (!level_allows(painter->level, fact, facts->items[j]) &&
                variable_of_fact(painter->task, fact) !=
                    variable_of_fact(painter->task, facts->items[j]))
                VEC_PUSH(painter->arena, &painter->out.fact_mutexes, (PicturePair){j, i});
    }
}

static PictureAction paint_operator(Painter *painter, Index index)
{
    const Operator *op = &painter->task->operators[index];
    PictureAction out = {.step = {op->action, op->arguments},
                         .in_plan = index_vec_find(&painter->plan.operators, index) != NO_INDEX};
    out.label = plan_step_string(painter->arena, painter->task->lifted, &out.step);
    demand_walk_reset(&painter->walk);
    demand_walk_add(&painter->walk, op->precondition, true);
    for (Demand demand; demand_walk_next(&painter->walk, &demand);)
        if (demand.truth && painter->previous->companions[demand.signal])
            VEC_PUSH(painter->arena, &out.needs, painter->previous_places[demand.signal]);
    for (Index e = 0; e < op->effect_count; e++) {
        const Fact fact = op->effects[e].fact;
        if (bits_has(painter->level->effects, painter->actions->first_effect[index] + e) &&
            painter->level->companions[fact] &&
            index_vec_find(&out.gives, painter->places[fact]) == NO_INDEX)
            VEC_PUSH(painter->arena, &out.gives, painter->places[fact]);
    }
    return out;
}

static bool are_mutex(const Painter *painter, Index a, Index b)
{
    const GroundTask *task = painter->task;
    const Signals first = task->operators[a].precondition;
    const Signals second = task->operators[b].precondition;
    for (size_t i = 0; i < first.count && first.items[i] < task->fact_count; i++)
        for (size_t j = 0; j < second.count && second.items[j] < task->fact_count; j++)
            if (!level_allows(painter->previous, first.items[i], second.items[j]))
                return true;
    return actions_interfere(painter->actions, a, b);
}

static void paint_actions(Painter *painter, const PictureLevel *before)
{
    Arena *arena = painter->arena;
    const IndexVec *operators = &painter->level->operators;
    for (Index i = 0; i < operators->count; i++) {
        VEC_PUSH(arena, &painter->out.actions, paint_operator(painter, operators->items[i]));
        for (Index j = 0; j < i; j++)
            if (are_mutex(painter, operators->items[i], operators->items[j]))
                VEC_PUSH(arena, &painter->out.action_mutexes, (PicturePair){j, i});
    }
    for (Index i = 0; i < before->facts.count; i++) {
        const Fact fact = painter->previous->facts.items[i];
        if (!painter->level->companions[fact])
            continue;
        const Index place = painter->places[fact];
        PictureAction persistence = {.in_plan = before->facts.items[i].in_plan &&
                                                painter->out.facts.items[place].in_plan};
        VEC_PUSH(arena, &persistence.needs, i);
        VEC_PUSH(arena, &persistence.gives, place);
        VEC_PUSH(arena, &painter->out.actions, persistence);
    }
}

PlanningPicture planning_picture(Arena *arena, const PddlTask *task, GraphplanKind kind,
                                 size_t most_nodes, Budget *budget)
{
    const GroundTask *whole = ground_task(arena, task, &task->goal, 1, budget);
    if (!whole)
        return (PlanningPicture){PLAN_UNKNOWN};
    const GroundTask *ground = ground_task_relevant(arena, whole, &(Index){0}, 1);
    const GraphplanResult result = graphplan_solve(arena, ground, kind, budget);
    PlanningPicture picture = {result.status};
    Painter painter = {arena, ground, result.graph->actions, demand_walk_new(arena, ground)};
    const size_t count =
        result.status == PLAN_FOUND ? result.plan.count : result.graph->levels.count;
    for (size_t l = 0, nodes = 0; l < count; l++) {
        painter.previous = painter.level;
        painter.level = planning_graph_level(result.graph, l);
        nodes += painter.level->facts.count + painter.level->operators.count;
        picture.is_cut = nodes > most_nodes;
        if (picture.is_cut)
            break;
        painter.plan = result.status == PLAN_FOUND ? result.plan.items[l] : (PlanLevel){0};
        painter.previous_places = painter.places;
        painter.places = ARENA_ARRAY(arena, Index, ground->fact_count);
        painter.out = (PictureLevel){0};
        paint_facts(&painter);
        if (l > 0)
            paint_actions(&painter, &VEC_LAST(&picture.levels));
        VEC_PUSH(arena, &picture.levels, painter.out);
    }
    return picture;
}

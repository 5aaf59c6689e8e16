/* Objects are named by their index, so changing the objects rebuilds all that names one. */
#include "mtcore/metamorphic/task_edit.h"

#include "pddl/validate.h"

PddlTask *task_editable(Arena *arena, const PddlTask *task)
{
    PddlTask *copy = ARENA_COPY(arena, PddlTask, task, 1);
    VEC_DETACH(arena, &copy->types);
    VEC_DETACH(arena, &copy->objects);
    VEC_DETACH(arena, &copy->predicates);
    VEC_DETACH(arena, &copy->functions);
    VEC_DETACH(arena, &copy->actions);
    VEC_DETACH(arena, &copy->axioms);
    VEC_DETACH(arena, &copy->init);
    VEC_DETACH(arena, &copy->values);
    copy->pools.count = 0;
    for (size_t i = 0; i < copy->predicates.count; i++)
        copy->predicates.items[i].is_functional = copy->predicates.items[i].orders_slots = false;
    return copy;
}

PddlTask *task_after(Arena *arena, const PddlTask *task, const Plan *prefix)
{
    Arena *scratch = arena_new(arena);
    Replay *replay = replay_new(scratch, task);
    for (size_t i = 0; i < prefix->steps.count; i++)
        replay_step(replay, &prefix->steps.items[i]);
    PddlTask *later = ARENA_COPY(arena, PddlTask, task, 1);
    later->init = replay_facts(arena, replay);
    arena_destroy(scratch);
    return later;
}

typedef struct {
    Arena *arena;
    Index *new_index; /* for each old object, or NO_INDEX */
    bool names_dropped;
} Renumbering;

static void renumber_atom(Renumbering *map, PddlAtom *atom)
{
    VEC_DETACH(map->arena, &atom->terms);
    for (size_t i = 0; i < atom->terms.count; i++) {
        PddlTerm *term = &atom->terms.items[i];
        if (!term->is_variable)
            term->index = map->new_index[term->index];
        map->names_dropped |= term->index == NO_INDEX;
    }
}

static const PddlFormula *renumbered_formula(Renumbering *map, const PddlFormula *formula)
{
    if (!formula)
        return NULL;
    PddlFormula *copy = ARENA_COPY(map->arena, PddlFormula, formula, 1);
    renumber_atom(map, &copy->atom);
    VEC_DETACH(map->arena, &copy->parts);
    for (size_t i = 0; i < copy->parts.count; i++)
        copy->parts.items[i] = renumbered_formula(map, copy->parts.items[i]);
    return copy;
}

static void renumber_action(Renumbering *map, PddlAction *action)
{
    action->precondition = renumbered_formula(map, action->precondition);
    VEC_DETACH(map->arena, &action->cost_terms);
    for (size_t i = 0; i < action->cost_terms.count; i++)
        renumber_atom(map, &action->cost_terms.items[i]);
    VEC_DETACH(map->arena, &action->effects);
    for (size_t i = 0; i < action->effects.count; i++) {
        PddlEffect *effect = &action->effects.items[i];
        effect->condition = renumbered_formula(map, effect->condition);
        VEC_DETACH(map->arena, &effect->literals);
        for (size_t k = 0; k < effect->literals.count; k++)
            renumber_atom(map, &effect->literals.items[k].atom);
    }
}

/* False if it is about an object that is dropped. */
static bool renumber_fact(const Renumbering *map, PddlFact *fact, size_t arity)
{
    Index *objects = ARENA_ARRAY(map->arena, Index, arity);
    for (size_t i = 0; i < arity; i++) {
        objects[i] = map->new_index[fact->objects[i]];
        if (objects[i] == NO_INDEX)
            return false;
    }
    fact->objects = objects;
    return true;
}

static void renumber_init(const Renumbering *map, const PddlTask *task, PddlTask *copy)
{
    copy->init.count = copy->values.count = 0;
    for (size_t i = 0; i < task->init.count; i++) {
        PddlFact fact = task->init.items[i];
        if (renumber_fact(map, &fact, task->predicates.items[fact.symbol].parameters.count))
            VEC_PUSH(map->arena, &copy->init, fact);
    }
    for (size_t i = 0; i < task->values.count; i++) {
        PddlValue value = task->values.items[i];
        if (renumber_fact(map, &value.term,
                          task->functions.items[value.term.symbol].parameters.count))
            VEC_PUSH(map->arena, &copy->values, value);
    }
}

PddlTask *task_with_objects(Arena *arena, const PddlTask *task, const IndexVec *kept)
{
    PddlTask *copy = task_editable(arena, task);
    Renumbering map = {arena, no_indices(arena, task->objects.count)};
    copy->objects.count = kept->count;
    for (Index i = 0; i < kept->count; i++) {
        map.new_index[kept->items[i]] = i;
        copy->objects.items[i] = task->objects.items[kept->items[i]];
    }
    for (size_t i = 0; i < copy->actions.count; i++)
        renumber_action(&map, &copy->actions.items[i]);
    for (size_t i = 0; i < copy->axioms.count; i++)
        copy->axioms.items[i].body = renumbered_formula(&map, copy->axioms.items[i].body);
    copy->goal.formula = renumbered_formula(&map, copy->goal.formula);
    renumber_init(&map, task, copy);
    return map.names_dropped ? NULL : copy;
}

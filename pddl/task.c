#include "pddl/task.h"

#include "base/index_set.h"
#include "base/text.h"

PddlTask *pddl_task_new(Arena *arena)
{
    PddlTask *task = ARENA_NEW(arena, PddlTask);
    VEC_PUSH(arena, &task->types, (PddlType){.name = "object"});
    task->goal.formula = pddl_conjunction(arena, (PddlFormulas){0});
    return task;
}

static void add_conjuncts(Arena *arena, const PddlFormula *formula, PddlFormulas *conjuncts)
{
    if (formula->kind != PDDL_AND)
        VEC_PUSH(arena, conjuncts, formula);
    else
        for (size_t i = 0; i < formula->parts.count; i++)
            add_conjuncts(arena, formula->parts.items[i], conjuncts);
}

PddlFormulas pddl_conjuncts(Arena *arena, const PddlFormula *formula)
{
    PddlFormulas conjuncts = {0};
    add_conjuncts(arena, formula, &conjuncts);
    return conjuncts;
}

const PddlFormula *pddl_conjunction(Arena *arena, PddlFormulas parts)
{
    PddlFormula *conjunction = ARENA_NEW(arena, PddlFormula);
    *conjunction = (PddlFormula){PDDL_AND, .parts = parts};
    return conjunction;
}

const char *pddl_call_string(Arena *arena, const PddlTask *task, const char *name,
                             const Index *objects, size_t count)
{
    Text text = text_new(arena);
    text_add_char(&text, '(');
    text_add(&text, name);
    for (size_t i = 0; i < count; i++) {
        text_add_char(&text, ' ');
        text_add(&text, task->objects.items[objects[i]].name);
    }
    text_add_char(&text, ')');
    return text_string(&text);
}

/* For each type, those that directly contain it: its parents, and the unions it is a member of. */
static const IndexVec *wider_types(Arena *arena, const PddlTask *task)
{
    IndexVec *wider = ARENA_ARRAY(arena, IndexVec, task->types.count);
    for (Index type = 0; type < task->types.count; type++) {
        const PddlType *declared = &task->types.items[type];
        VEC_APPEND(arena, &wider[type], &declared->parents);
        for (size_t i = 0; i < declared->members.count; i++)
            VEC_PUSH(arena, &wider[declared->members.items[i]], type);
    }
    return wider;
}

const IndexVec *pddl_objects_by_type(Arena *arena, const PddlTask *task)
{
    Arena *scratch = arena_new(arena);
    const IndexVec *wider = wider_types(scratch, task);
    IndexVec *objects = ARENA_ARRAY(arena, IndexVec, task->types.count);
    IndexVec pending = {0};
    for (Index object = 0; object < task->objects.count; object++) {
        VEC_PUSH(scratch, &pending, PDDL_TYPE_OBJECT);
        VEC_APPEND(scratch, &pending, &task->objects.items[object].types);
        while (pending.count > 0) {
            const Index type = VEC_POP(&pending);
            if (objects[type].count > 0 && VEC_LAST(&objects[type]) == object)
                continue;
            VEC_PUSH(arena, &objects[type], object);
            VEC_APPEND(scratch, &pending, &wider[type]);
        }
    }
    arena_destroy(scratch);
    return objects;
}

bool pddl_is_of_type(const IndexVec *objects_by_type, Index object, Index type)
{
    return index_set_has(&objects_by_type[type], object);
}

const bool *pddl_static_predicates(Arena *arena, const PddlTask *task)
{
    bool *is_static = ARENA_ARRAY(arena, bool, task->predicates.count);
    for (size_t p = 0; p < task->predicates.count; p++)
        is_static[p] = !task->predicates.items[p].is_derived;
    for (size_t a = 0; a < task->actions.count; a++) {
        const PddlAction *action = &task->actions.items[a];
        for (size_t e = 0; e < action->effects.count; e++)
            for (size_t l = 0; l < action->effects.items[e].literals.count; l++)
                is_static[action->effects.items[e].literals.items[l].atom.symbol] = false;
    }
    return is_static;
}

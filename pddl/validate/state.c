/* The first question with certain arguments open sorts the predicate's atoms into groups by the
 * other arguments. From then on each change keeps those groups up to date, in constant time. */
#include "pddl/validate/state.h"

static size_t arity_of(const PddlTask *task, const Index *pattern)
{
    return task->predicates.items[pattern[0]].parameters.count;
}

size_t pattern_size(const PddlTask *task, const Index *pattern)
{
    return (1 + arity_of(task, pattern)) * sizeof *pattern;
}

static Index find_atom(const AtomState *state, const Index *atom)
{
    return intern_find_bytes(&state->atoms, atom, pattern_size(state->task, atom));
}

bool atom_state_holds(const AtomState *state, const Index *atom)
{
    const Index found = find_atom(state, atom);
    return found != NO_INDEX && state->entries.items[found].holds;
}

/* The group of those that agree with `atom` wherever `shape` is not open. */
static Atoms *group_of(AtomState *state, const Index *atom, const Index *shape)
{
    state->pattern.count = 0;
    for (size_t i = 0; i <= arity_of(state->task, atom); i++)
        VEC_PUSH(state->arena, &state->pattern, shape[i] == NO_INDEX ? NO_INDEX : atom[i]);
    const Interned group = intern_bytes(state->arena, &state->patterns, state->pattern.items,
                                        pattern_size(state->task, atom));
    if (group.is_new)
        VEC_PUSH(state->arena, &state->groups, ARENA_NEW(state->arena, Atoms));
    return state->groups.items[group.index];
}

static void join_group(AtomState *state, Index number, const Index *shape)
{
    const Index *atom = state->atoms.keys.items[number].bytes;
    Atoms *group = group_of(state, atom, shape);
    VEC_PUSH(state->arena, &state->entries.items[number].places, (Index)group->count);
    VEC_PUSH(state->arena, group, atom);
}

static void leave_groups(AtomState *state, const Index *atom, AtomEntry *entry)
{
    const Atoms *shapes = &state->relations[atom[0]].shapes;
    for (size_t shape = 0; shape < shapes->count; shape++) {
        Atoms *group = group_of(state, atom, shapes->items[shape]);
        const Index place = entry->places.items[shape];
        const Index *moved = VEC_POP(group);
        group->items[place] = moved;
        state->entries.items[find_atom(state, moved)].places.items[shape] = place;
    }
    entry->places.count = 0;
}

bool atom_state_set(AtomState *state, const Index *atom, bool holds)
{
    if (atom_state_holds(state, atom) == holds)
        return false;
    Relation *relation = &state->relations[atom[0]];
    const Interned known =
        intern_bytes(state->arena, &state->atoms, atom, pattern_size(state->task, atom));
    if (known.is_new) {
        VEC_PUSH(state->arena, &state->entries, (AtomEntry){0});
        VEC_PUSH(state->arena, &relation->atoms, known.index);
    }
    state->entries.items[known.index].holds = holds;
    if (holds)
        for (size_t shape = 0; shape < relation->shapes.count; shape++)
            join_group(state, known.index, relation->shapes.items[shape]);
    else
        leave_groups(state, atom, &state->entries.items[known.index]);
    return true;
}

static bool has_shape(const AtomState *state, const Index *pattern)
{
    const Atoms *shapes = &state->relations[pattern[0]].shapes;
    const size_t arity = arity_of(state->task, pattern);
    for (size_t shape = 0; shape < shapes->count; shape++) {
        size_t i = 1;
        while (i <= arity && (shapes->items[shape][i] == NO_INDEX) == (pattern[i] == NO_INDEX))
            i++;
        if (i > arity)
            return true;
    }
    return false;
}

const Atoms *atom_state_matches(AtomState *state, const Index *pattern)
{
    static const Atoms none = {0};
    const size_t size = pattern_size(state->task, pattern);
    if (!has_shape(state, pattern)) {
        Relation *relation = &state->relations[pattern[0]];
        VEC_PUSH(state->arena, &relation->shapes, arena_copy(state->arena, pattern, size, 1));
        for (size_t i = 0; i < relation->atoms.count; i++)
            if (state->entries.items[relation->atoms.items[i]].holds)
                join_group(state, relation->atoms.items[i], pattern);
    }
    const Index group = intern_find_bytes(&state->patterns, pattern, size);
    return group == NO_INDEX ? &none : state->groups.items[group];
}

AtomState *atom_state_new(Arena *arena, const PddlTask *task)
{
    AtomState *state = ARENA_NEW(arena, AtomState);
    *state = (AtomState){arena, task, ARENA_ARRAY(arena, Relation, task->predicates.count)};
    IndexVec atom = {0};
    for (size_t i = 0; i < task->init.count; i++) {
        const PddlFact *fact = &task->init.items[i];
        atom.count = 0;
        VEC_PUSH(arena, &atom, fact->symbol);
        for (size_t k = 0; k < arity_of(task, &fact->symbol); k++)
            VEC_PUSH(arena, &atom, fact->objects[k]);
        atom_state_set(state, atom.items, true);
    }
    return state;
}

/* One walk over the formula carries the negation down. A quantifier is then distributed over a
 * junction of its own kind, or split among the parts of the other kind that share no variable. */
#include "search/ground/condition.h"

#include "base/sort.h"

static void make_set(IndexVec *set)
{
    set->count = sort_unique_indices(set->items, set->count);
}

void condition_add_variables(Arena *arena, IndexVec *set, const PddlAtom *atom)
{
    for (size_t i = 0; i < atom->terms.count; i++)
        if (atom->terms.items[i].is_variable)
            VEC_PUSH(arena, set, atom->terms.items[i].index);
    make_set(set);
}

static NormalCondition *literal(Arena *arena, NormalConditionKind kind, const PddlAtom *atom,
                                bool negated)
{
    NormalCondition *condition = ARENA_NEW(arena, NormalCondition);
    *condition = (NormalCondition){.kind = kind, .negated = negated, .atom = atom};
    condition_add_variables(arena, &condition->free, atom);
    return condition;
}

NormalCondition *condition_junction(Arena *arena, bool needs_all, const NormalConditions *parts)
{
    if (parts->count == 1)
        return parts->items[0];
    NormalCondition *junction = ARENA_NEW(arena, NormalCondition);
    *junction = (NormalCondition){.kind = CONDITION_JUNCTION, .needs_all = needs_all};
    for (size_t i = 0; i < parts->count; i++) {
        NormalCondition *part = parts->items[i];
        if (part->kind == CONDITION_JUNCTION && part->needs_all == needs_all)
            VEC_APPEND(arena, &junction->parts, &part->parts);
        else
            VEC_PUSH(arena, &junction->parts, part);
        VEC_APPEND(arena, &junction->free, &part->free);
    }
    make_set(&junction->free);
    return junction;
}

static NormalCondition *quantifier(Arena *arena, bool needs_all, const IndexVec *bound,
                                   NormalCondition *body)
{
    NormalCondition *result = ARENA_NEW(arena, NormalCondition);
    *result =
        (NormalCondition){.kind = CONDITION_QUANTIFIER, .needs_all = needs_all, .bound = *bound};
    VEC_PUSH(arena, &result->parts, body);
    for (size_t i = 0; i < body->free.count; i++)
        if (index_vec_find(bound, body->free.items[i]) == NO_INDEX)
            VEC_PUSH(arena, &result->free, body->free.items[i]);
    return result;
}

/* Unites the bound variables that the part mentions, and returns one of them or NO_INDEX. */
static Index unite_variables(Index *leaders, const IndexVec *bound, const NormalCondition *part)
{
    Index first = NO_INDEX;
    for (size_t i = 0; i < part->free.count; i++) {
        const Index place = index_vec_find(bound, part->free.items[i]);
        if (place == NO_INDEX)
            continue;
        if (first == NO_INDEX)
            first = place;
        const Index leader = forest_root(leaders, first);
        leaders[forest_root(leaders, place)] = leader;
    }
    return first;
}

/* "Exists" over a conjunction of `parts`, or "forall" over a disjunction. A variable that nothing
 * mentions keeps a quantifier of its own, because its type may be empty. */
static NormalCondition *split(Arena *arena, bool needs_all, const IndexVec *bound,
                              const NormalConditions *parts)
{
    Index *leaders = ARENA_ARRAY(arena, Index, bound->count);
    for (Index v = 0; v < bound->count; v++)
        leaders[v] = v;
    Index *anchors = ARENA_ARRAY(arena, Index, parts->count);
    for (size_t i = 0; i < parts->count; i++)
        anchors[i] = unite_variables(leaders, bound, parts->items[i]);

    NormalConditions outside = {0};
    NormalConditions *inside = ARENA_ARRAY(arena, NormalConditions, bound->count);
    for (size_t i = 0; i < parts->count; i++) {
        NormalConditions *home =
            anchors[i] == NO_INDEX ? &outside : &inside[forest_root(leaders, anchors[i])];
        VEC_PUSH(arena, home, parts->items[i]);
    }
    IndexVec *variables = ARENA_ARRAY(arena, IndexVec, bound->count);
    for (Index v = 0; v < bound->count; v++) {
        IndexVec *home = &variables[forest_root(leaders, v)];
        VEC_PUSH(arena, home, bound->items[v]);
    }
    for (Index v = 0; v < bound->count; v++) {
        if (leaders[v] != v)
            continue;
        NormalCondition *body = condition_junction(arena, !needs_all, &inside[v]);
        VEC_PUSH(arena, &outside, quantifier(arena, needs_all, &variables[v], body));
    }
    return condition_junction(arena, !needs_all, &outside);
}

static NormalCondition *quantify(Arena *arena, bool needs_all, const IndexVec *bound,
                                 NormalCondition *body)
{
    if (body->kind == CONDITION_QUANTIFIER && body->needs_all == needs_all) {
        IndexVec both = {0};
        VEC_APPEND(arena, &both, bound);
        VEC_APPEND(arena, &both, &body->bound);
        return quantify(arena, needs_all, &both, body->parts.items[0]);
    }
    if (body->kind != CONDITION_JUNCTION)
        return split(arena, needs_all, bound, &(NormalConditions){.items = &body, .count = 1});
    if (body->needs_all != needs_all)
        return split(arena, needs_all, bound, &body->parts);
    NormalConditions each = {0};
    for (size_t i = 0; i < body->parts.count; i++)
        VEC_PUSH(arena, &each, quantify(arena, needs_all, bound, body->parts.items[i]));
    return condition_junction(arena, needs_all, &each);
}

static NormalCondition *convert(Arena *arena, const PddlFormula *formula, bool negated)
{
    const PddlFormulaKind kind = formula->kind;
    if (kind == PDDL_ATOM || kind == PDDL_EQUAL)
        return literal(arena, kind == PDDL_ATOM ? CONDITION_ATOM : CONDITION_EQUAL, &formula->atom,
                       negated);
    if (kind == PDDL_NOT)
        return convert(arena, formula->parts.items[0], !negated);
    if (kind == PDDL_EXISTS || kind == PDDL_FORALL)
        return quantify(arena, (kind == PDDL_FORALL) != negated, &formula->bound,
                        convert(arena, formula->parts.items[0], negated));
    NormalConditions parts = {0};
    VEC_RESERVE(arena, &parts, formula->parts.count);
    for (size_t i = 0; i < formula->parts.count; i++) {
        const bool is_premise = kind == PDDL_IMPLY && i == 0;
        VEC_PUSH(arena, &parts, convert(arena, formula->parts.items[i], negated != is_premise));
    }
    return condition_junction(arena, (kind == PDDL_AND) != negated, &parts);
}

NormalCondition *condition_from_formula(Arena *arena, const PddlFormula *formula)
{
    return formula ? convert(arena, formula, false)
                   : condition_junction(arena, true, &(NormalConditions){0});
}

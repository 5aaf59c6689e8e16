/* Negation is pushed inwards as far as the next quantifier. Nothing is multiplied out. */
#include "pddl/validate/condition.h"

#include "base/sort.h"

static Condition *translate(Arena *arena, const PddlVariables *variables,
                            const PddlFormula *formula, bool negated);

static void add_part(Arena *arena, Condition *whole, const Condition *part, const IndexVec *bound)
{
    VEC_PUSH(arena, &whole->parts, part);
    for (size_t i = 0; i < part->free.count; i++)
        if (index_vec_find(bound, part->free.items[i]) == NO_INDEX)
            VEC_PUSH(arena, &whole->free, part->free.items[i]);
}

static Condition *translate_exists(Arena *arena, const PddlVariables *variables,
                                   const IndexVec *bound, const PddlFormula *body, bool negated)
{
    Condition *all = ARENA_NEW(arena, Condition);
    all->kind = CONDITION_ALL;
    for (size_t i = 0; i < bound->count; i++) {
        Condition *typed = ARENA_NEW(arena, Condition);
        *typed = (Condition){CONDITION_TYPED, .type = variables->items[bound->items[i]].type};
        VEC_PUSH(arena, &typed->free, bound->items[i]);
        add_part(arena, all, typed, bound);
    }
    if (body)
        add_part(arena, all, translate(arena, variables, body, negated), bound);
    return all;
}

static Condition *translate_literal(Arena *arena, const PddlFormula *formula, bool negated)
{
    Condition *literal = ARENA_NEW(arena, Condition);
    *literal = (Condition){formula->kind == PDDL_ATOM ? CONDITION_ATOM : CONDITION_EQUAL, negated};
    for (size_t i = 0; i < formula->atom.terms.count; i++)
        if (formula->atom.terms.items[i].is_variable)
            VEC_PUSH(arena, &literal->free, formula->atom.terms.items[i].index);
    return literal;
}

static Condition *translate_connective(Arena *arena, const PddlVariables *variables,
                                       const PddlFormula *formula, bool negated)
{
    Condition *whole = ARENA_NEW(arena, Condition);
    whole->kind = (formula->kind == PDDL_AND) != negated ? CONDITION_ALL : CONDITION_ANY;
    for (size_t i = 0; i < formula->parts.count; i++) {
        const bool flips = formula->kind == PDDL_IMPLY && i == 0;
        add_part(arena, whole,
                 translate(arena, variables, formula->parts.items[i], negated != flips),
                 &formula->bound);
    }
    return whole;
}

static Condition *translate(Arena *arena, const PddlVariables *variables,
                            const PddlFormula *formula, bool negated)
{
    if (formula->kind == PDDL_NOT)
        return translate(arena, variables, formula->parts.items[0], !negated);
    Condition *condition;
    if (formula->kind == PDDL_ATOM || formula->kind == PDDL_EQUAL) {
        condition = translate_literal(arena, formula, negated);
    } else if (formula->kind == PDDL_EXISTS || formula->kind == PDDL_FORALL) {
        const bool is_forall = formula->kind == PDDL_FORALL;
        condition =
            translate_exists(arena, variables, &formula->bound, formula->parts.items[0], is_forall);
        condition->negated = negated != is_forall;
    } else {
        condition = translate_connective(arena, variables, formula, negated);
    }
    condition->free.count = sort_unique_indices(condition->free.items, condition->free.count);
    condition->source = formula;
    condition->denies_source = negated;
    return condition;
}

const Condition *condition_new(Arena *arena, const PddlVariables *variables,
                               const PddlFormula *formula)
{
    return translate(arena, variables, formula, false);
}

const Condition *condition_new_over(Arena *arena, const PddlVariables *variables,
                                    const IndexVec *bound, const PddlFormula *formula)
{
    return translate_exists(arena, variables, bound, formula, false);
}

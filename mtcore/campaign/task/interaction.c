/* All is reckoned on sets of signed predicates, without their arguments: 2p says that predicate p
 * holds, and 2p + 1 that it does not. */
#include "mtcore/campaign/task/interaction.h"

#include "base/bits.h"

#include <string.h>

typedef struct {
    BitWord *needs, *causes;
} Footprint;

static size_t sign_count(const PddlTask *task)
{
    return 2 * task->predicates.count;
}

/* Derived predicates are followed into their rules if `task` is given. */
static void add_signs(const PddlTask *task, const PddlFormula *formula, bool is_negated,
                      BitWord *signs)
{
    for (size_t i = 0; i < formula->parts.count; i++) {
        const bool flips = formula->kind == PDDL_NOT || (formula->kind == PDDL_IMPLY && i == 0);
        add_signs(task, formula->parts.items[i], is_negated != flips, signs);
    }
    const size_t sign = 2 * (size_t)formula->atom.symbol + is_negated;
    if (formula->kind != PDDL_ATOM || bits_has(signs, sign))
        return;
    bits_add(signs, sign);
    for (size_t i = 0; task && i < task->axioms.count; i++)
        if (task->axioms.items[i].predicate == formula->atom.symbol)
            add_signs(task, task->axioms.items[i].body, is_negated, signs);
}

static const char *kind_name(Arena *arena, const PddlTask *task, size_t sign)
{
    return string_format(arena, "%s%s", sign % 2 ? "not " : "",
                         task->predicates.items[sign / 2].name);
}

void interaction_add_kinds(Arena *arena, const PddlTask *task, const PddlFormula *goal,
                           StringVec *kinds)
{
    BitWord *signs = bits_new(arena, sign_count(task));
    add_signs(NULL, goal, false, signs);
    for (size_t sign = 0; sign < sign_count(task); sign++)
        if (bits_has(signs, sign))
            VEC_PUSH(arena, kinds, kind_name(arena, task, sign));
}

const char *interaction_name(Arena *arena, const char *a, const char *b)
{
    return strcmp(a, b) <= 0 ? string_format(arena, "%s and %s", a, b)
                             : interaction_name(arena, b, a);
}

static size_t sign_of(const PddlLiteral *literal)
{
    return 2 * (size_t)literal->atom.symbol + literal->deletes;
}

/* Adds what the actions that achieve any of `wanted` need and cause. */
static void add_achievers(const PddlTask *task, const BitWord *wanted, Footprint *footprint)
{
    for (size_t a = 0; a < task->actions.count; a++) {
        const PddlAction *action = &task->actions.items[a];
        bool achieves = false;
        for (size_t e = 0; e < action->effects.count; e++) {
            const PddlEffect *effect = &action->effects.items[e];
            for (size_t i = 0; i < effect->literals.count; i++) {
                if (!bits_has(wanted, sign_of(&effect->literals.items[i])))
                    continue;
                achieves = true;
                if (effect->condition)
                    add_signs(task, effect->condition, false, footprint->needs);
            }
        }
        if (!achieves)
            continue;
        add_signs(task, action->precondition, false, footprint->needs);
        for (size_t e = 0; e < action->effects.count; e++)
            for (size_t i = 0; i < action->effects.items[e].literals.count; i++)
                bits_add(footprint->causes, sign_of(&action->effects.items[e].literals.items[i]));
    }
}

static Footprint footprint_of(Arena *arena, const PddlTask *task, const char *kind)
{
    const size_t words = bits_word_count(sign_count(task));
    BitWord *goal = bits_new(arena, sign_count(task));
    for (size_t sign = 0; sign < sign_count(task); sign++)
        if (string_equal(kind_name(arena, task, sign), kind))
            add_signs(task, &(PddlFormula){PDDL_ATOM, .atom.symbol = (Index)sign / 2}, sign % 2,
                      goal);
    Footprint own = {ARENA_COPY(arena, BitWord, goal, words), bits_new(arena, sign_count(task))};
    add_achievers(task, goal, &own);
    Footprint supporting = {bits_new(arena, sign_count(task)), own.causes};
    add_achievers(task, own.needs, &supporting);
    return own;
}

static bool disturbs(const PddlTask *task, const Footprint *one, const Footprint *other)
{
    for (size_t sign = 0; sign < sign_count(task); sign++)
        if (bits_has(one->causes, sign) && bits_has(other->needs, sign ^ 1))
            return true;
    return false;
}

StringVec interaction_pairs(Arena *arena, const PddlTask *task, const StringVec *kinds)
{
    Footprint *footprints = ARENA_ARRAY(arena, Footprint, kinds->count);
    StringVec pairs = {0};
    for (size_t a = 0; a < kinds->count; a++) {
        footprints[a] = footprint_of(arena, task, kinds->items[a]);
        for (size_t b = 0; b <= a; b++)
            if (disturbs(task, &footprints[a], &footprints[b]) ||
                disturbs(task, &footprints[b], &footprints[a]))
                VEC_PUSH(arena, &pairs, interaction_name(arena, kinds->items[a], kinds->items[b]));
    }
    return pairs;
}

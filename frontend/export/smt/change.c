/* Goes down the branches of the new value, remembering their conditions: `balance(to) + amount`,
 * where it is written to the balance of a, is built on that balance only because `to` is a. */
#include "frontend/export/smt/change.h"

enum { DEEPEST_CONDITION = 8, MOST_VISITS = 4096 };

typedef enum { IS_FALSE, IS_TRUE, IS_OPEN } Verdict;

typedef struct {
    Term term;
    bool truth;
} Known;

typedef struct {
    TermPool *pool;
    Arena *arena;
    Term before;
    VEC(Known) known;
    size_t visits;
} Cancelling;

static void assume(Cancelling *cancelling, Term condition, bool truth, size_t depth)
{
    const TermNode node = term_node(cancelling->pool, condition);
    VEC_PUSH(cancelling->arena, &cancelling->known, (Known){condition, truth});
    if (depth == DEEPEST_CONDITION)
        return;
    if (node.kind == SMT_NOT)
        assume(cancelling, node.operands[0], !truth, depth + 1);
    for (size_t i = 0; node.kind == SMT_AND && truth && i < node.arity; i++)
        assume(cancelling, node.operands[i], true, depth + 1);
}

static Verdict verdict_on(const Cancelling *cancelling, Term condition, size_t depth)
{
    for (size_t i = 0; i < cancelling->known.count; i++)
        if (cancelling->known.items[i].term == condition)
            return cancelling->known.items[i].truth ? IS_TRUE : IS_FALSE;
    const TermNode node = term_node(cancelling->pool, condition);
    if (depth == DEEPEST_CONDITION || (node.kind != SMT_NOT && node.kind != SMT_AND))
        return IS_OPEN;
    const Verdict first = verdict_on(cancelling, node.operands[0], depth + 1);
    if (node.kind == SMT_NOT)
        return first == IS_OPEN ? IS_OPEN : first == IS_TRUE ? IS_FALSE : IS_TRUE;
    const Verdict second =
        first == IS_FALSE ? IS_FALSE : verdict_on(cancelling, node.operands[1], depth + 1);
    return second == IS_TRUE ? first : second;
}

static Term cancelled(Cancelling *cancelling, Term term, bool is_whole_value);

static Term cancelled_where(Cancelling *cancelling, const TermNode *choice, bool truth,
                            bool is_whole_value)
{
    const size_t count = cancelling->known.count;
    assume(cancelling, choice->operands[0], truth, 0);
    const Term change = cancelled(cancelling, choice->operands[truth ? 1 : 2], is_whole_value);
    cancelling->known.count = count;
    return change;
}

static Term cancelled_in_choice(Cancelling *cancelling, const TermNode *choice, bool is_whole_value)
{
    const Verdict verdict = verdict_on(cancelling, choice->operands[0], 0);
    if (verdict != IS_OPEN)
        return cancelled(cancelling, choice->operands[verdict == IS_TRUE ? 1 : 2], is_whole_value);
    const Term then = cancelled_where(cancelling, choice, true, is_whole_value);
    const Term otherwise =
        then == NO_INDEX ? NO_INDEX : cancelled_where(cancelling, choice, false, is_whole_value);
    return otherwise == NO_INDEX ? NO_INDEX
                                 : smt_if(cancelling->pool, choice->operands[0], then, otherwise);
}

static Term cancelled_in_sum(Cancelling *cancelling, const TermNode *sum)
{
    const Term left = cancelled(cancelling, sum->operands[0], false);
    if (left != NO_INDEX)
        return (sum->kind == SMT_ADD ? smt_add : smt_subtract)(cancelling->pool, left,
                                                               sum->operands[1]);
    const Term right =
        sum->kind == SMT_ADD ? cancelled(cancelling, sum->operands[1], false) : NO_INDEX;
    return right == NO_INDEX ? NO_INDEX : smt_add(cancelling->pool, sum->operands[0], right);
}

/* If nothing cancels: the plain difference for a whole value, and NO_INDEX for a part of one. */
static Term cancelled(Cancelling *cancelling, Term term, bool is_whole_value)
{
    const TermNode node = term_node(cancelling->pool, term);
    Term change = NO_INDEX;
    if (term == cancelling->before)
        change = smt_number(cancelling->pool, 0);
    else if (term < cancelling->before || ++cancelling->visits > MOST_VISITS)
        change = NO_INDEX;
    else if (node.kind == SMT_NARROW)
        change = cancelled(cancelling, node.operands[0], false);
    else if (node.kind == SMT_IF)
        change = cancelled_in_choice(cancelling, &node, is_whole_value);
    else if (node.kind == SMT_ADD || node.kind == SMT_SUBTRACT)
        change = cancelled_in_sum(cancelling, &node);
    return change == NO_INDEX && is_whole_value
               ? smt_subtract(cancelling->pool, term, cancelling->before)
               : change;
}

Term change_between(TermPool *pool, Term before, Term after)
{
    Cancelling cancelling = {pool, arena_new(pool->arena), before};
    const Term change = cancelled(&cancelling, after, true);
    budget_spend(pool->budget, cancelling.visits * DEEPEST_CONDITION * DEEPEST_CONDITION);
    arena_destroy(cancelling.arena);
    return change;
}

#include "testgen/cover/guard.h"

#include "testgen/cover/condition.h"

enum { FEW_CASES = 16 };

static const Expr *has_match(const Targets *all, const Pattern *pattern)
{
    return condition_matches(all->store, pattern, expr_truth(all->store, true));
}

/* One that chooses may find no values, though it has a match. */
static const Expr *surely_settles(const Targets *all, const Case *earlier)
{
    return earlier->choices.where ? expr_truth(all->store, false)
                                  : has_match(all, &earlier->rule.match);
}

/* Of many cases it is one negation, since a conjunction is copied into each that it joins. */
static const Expr *no_earlier_case_matches(const Targets *all, Index operation, Index taken)
{
    const Case *cases = all->model->operations.items[operation].cases.items;
    Exprs *matches = &all->case_matches[operation];
    while (matches->count < taken)
        VEC_PUSH(all->arena, matches, surely_settles(all, &cases[matches->count]));
    if (taken > FEW_CASES)
        return expr_not(all->store, expr_any(all->store, &(Exprs){matches->items, taken}));
    const Expr *none = expr_truth(all->store, true);
    for (size_t i = 0; i < taken; i++)
        none = expr_and(all->store, none, expr_not(all->store, matches->items[i]));
    return none;
}

Guard guard_of_case(const Targets *all, Index operation, Index taken)
{
    const Operation *called = &all->model->operations.items[operation];
    const Index first = first_alternative_to(called, taken);
    const Expr *consulted = no_earlier_case_matches(all, operation, first);
    /* An event's own conditions decide only where a transition waits for it. */
    Exprs waiting = {0};
    for (size_t i = 0; i < called->transitions.count; i++) {
        const Transition *transition = &all->model->transitions.items[called->transitions.items[i]];
        VEC_PUSH(all->arena, &waiting, sources_are_active(all->model, transition));
    }
    if (waiting.count > 0)
        consulted = expr_any(all->store, &waiting);
    return (Guard){case_title(all, operation, taken),
                   called->cases.items[taken].rule.match,
                   operation,
                   consulted,
                   goal_of_case(operation, taken),
                   .has_rivals = first + 1 < called->cases.count};
}

/* Not so for guards that are read in the middle of a run to completion, where no Goal can look. */
static bool guard_is_seen_before_call(const Model *model, const Transition *transition)
{
    if (transition->event != NO_INDEX)
        return transition_is_called(model, transition);
    return model->states.items[transition->sources.items[0]].kind != STATE_CHOICE;
}

Guard guard_of_transition(const Targets *all, Index transition)
{
    const Transition *guarded = &all->model->transitions.items[transition];
    Guard guard = {guarded->name, .operation = guarded->event,
                   .consulted = sources_are_active(all->model, guarded),
                   .passed = goal_of_transition(all, transition)};
    guard.passed.operation = guarded->event;
    if (guarded->when)
        VEC_PUSH(all->arena, &guard.match.clauses, (Clause){CLAUSE_REQUIRES, NULL, guarded->when});
    if (guarded->event != NO_INDEX) {
        const Operation *event = &all->model->operations.items[guarded->event];
        guard.has_rivals = event->transitions.count > 1;
        guard.consulted = expr_and(all->store, guard.consulted,
                                   has_match(all, &event->cases.items[0].rule.match));
    }
    return guard;
}

Guards guards_of_model(Targets *all)
{
    const Model *model = all->model;
    Guards guards = {0};
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++)
            if (operation->cases.items[taken].rule.match.clauses.count > 0 &&
                targets_have_room(all))
                VEC_PUSH(all->arena, &guards, guard_of_case(all, i, taken));
    }
    for (Index i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        if (transition->when && guard_is_seen_before_call(model, transition))
            VEC_PUSH(all->arena, &guards, guard_of_transition(all, i));
    }
    return guards;
}

/* In an `and` the other operands must be true, and in an `or` false. Those further right may also
 * have no value, since this one can keep them from being evaluated. */
static const Expr *others_are_neutral(const Targets *all, const Expr *connective, size_t at)
{
    Exprs neutral = {0};
    for (size_t i = 0; i < connective->operands.count; i++) {
        const Expr *other = connective->operands.items[i];
        if (connective->kind == EXPR_OR)
            other = expr_not(all->store, other);
        if (i != at)
            VEC_PUSH(all->arena, &neutral, i < at ? other : condition_not_false(all->model, other));
    }
    return expr_all(all->store, &neutral);
}

static void take_apart(const Targets *all, Literal whole, Literals *literals)
{
    const Expr *expr = expr_without_let(whole.atom);
    if (expr_applies(expr, OP_NOT)) {
        whole.atom = expr->operands.items[0];
        whole.is_positive = !whole.is_positive;
        take_apart(all, whole, literals);
    } else if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        for (size_t i = 0; i < expr->operands.count; i++) {
            Literal part = whole;
            part.atom = expr->operands.items[i];
            part.context = expr_and(all->store, whole.context, others_are_neutral(all, expr, i));
            part.is_optional |= (expr->kind == EXPR_OR) == whole.is_positive;
            take_apart(all, part, literals);
        }
    } else if (expr->kind != EXPR_CONSTANT) {
        VEC_PUSH(all->arena, literals, whole);
    }
}

Literals guard_literals(const Targets *all, const Guard *guard)
{
    Literals literals = {0};
    for (size_t i = 0; i < guard->match.clauses.count; i++) {
        const Expr *condition = guard->match.clauses.items[i].condition;
        take_apart(all, (Literal){i, condition, true, expr_truth(all->store, true)}, &literals);
    }
    return literals;
}

Goals guard_passes(const Targets *all, const Guard *guard, const Expr *condition)
{
    if (guard->operation == NO_INDEX) /* it fires in no stable state */
        return (Goals){0};
    return goals_of(all->arena, goal_with(guard->passed, condition));
}

Goals guard_fails(const Targets *all, const Guard *guard, size_t clause, const Expr *condition)
{
    const Expr *core = condition_but_for(all->model, &guard->match, clause, condition);
    const Expr *nearly = expr_and(all->store, guard->consulted, core);
    if (guard->operation == NO_INDEX)
        return goals_of(all->arena, goal_new(GOAL_STATE, NULL, NO_INDEX, nearly));
    Goals goals = goals_of_refusal(all, guard->operation, nearly);
    if (guard->has_rivals) {
        if (guard->match.objects.count > 0) /* other objects might match fully */
            nearly = expr_and(all->store, nearly,
                              condition_false(all->model, has_match(all, &guard->match)));
        VEC_PUSH(all->arena, &goals, goal_new(GOAL_ENABLED, NULL, guard->operation, nearly));
    }
    for (size_t i = 0; i < goals.count && guard->passed.taken != NO_INDEX; i++) {
        const Index first = first_alternative_to(&all->model->operations.items[guard->operation],
                                                 guard->passed.taken);
        goals.items[i].least_case =
            first + (first == guard->passed.taken && guard->match.objects.count > 0);
        goals.items[i].core = core;
    }
    return goals;
}

Goals guard_decided(const Targets *all, const Guard *guard, const Literal *literal, bool truth,
                    const Expr *reason)
{
    const Expr *condition = expr_and(all->store, literal->context, reason);
    return truth == literal->is_positive ? guard_passes(all, guard, condition)
                                         : guard_fails(all, guard, literal->clause, condition);
}

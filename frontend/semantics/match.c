/* Backtracking over the objects in the order of the pattern. A plan, made once for each pattern,
 * tests each clause as early as it may be, and takes an object's candidates from a link of one that
 * is bound already where the diagram has such a link. */
#include "frontend/semantics/match.h"

static size_t objects_needed(const Locals *objects, const Expr *expr)
{
    size_t needed = objects->count;
    while (needed > 0 && !expr_mentions(expr, objects->items[needed - 1]))
        needed--;
    return needed;
}

/* The `a.link` of `a.link == object` or `object in a.link`, or NULL. */
static const Expr *link_to(const Local *object, const Expr *condition)
{
    if (condition->kind != EXPR_OPERATOR || (condition->op != OP_EQUAL && condition->op != OP_IN))
        return NULL;
    const Expr *link = condition->operands.items[condition->op == OP_IN];
    const Expr *target = condition->operands.items[condition->op != OP_IN];
    const bool fits = target->kind == EXPR_LOCAL && target->local == object &&
                      link->kind == EXPR_FIELD && !expr_mentions(link, object);
    return fits ? link : NULL;
}

/* A clause is tested as soon as its objects are bound, unless that could change which faults occur:
 *   - a clause of the diagram that may fault waits for all clauses before it;
 *   - any other that may fault waits for all objects too;
 *   - a safe clause outside the diagram does not overtake one that may fault. */
static const MatchPlan *make_plan(Arena *arena, const Model *model, const Pattern *pattern)
{
    const Locals *objects = &pattern->objects;
    MatchPlan *plan = ARENA_NEW(arena, MatchPlan);
    *plan = (MatchPlan){objects, ARENA_ARRAY(arena, MatchStage, objects->count + 1)};
    size_t latest = 0, latest_risky = 0;
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Clause *clause = &pattern->clauses.items[i];
        const bool in_diagram = clause->kind == CLAUSE_FIELD || clause->kind == CLAUSE_DISTINCT;
        size_t stage = objects_needed(objects, clause->condition);
        if (expr_may_fault(model, clause->condition))
            stage = latest_risky = in_diagram ? MAX(stage, latest) : objects->count;
        else if (!in_diagram)
            stage = MAX(stage, latest_risky);
        else if (stage > 0 && !plan->stages[stage - 1].link)
            plan->stages[stage - 1].link = link_to(objects->items[stage - 1], clause->condition);
        latest = MAX(latest, stage);
        VEC_PUSH(arena, &plan->stages[stage].tests, clause->condition);
    }
    return plan;
}

const MatchPlan *match_plan(Evaluator *evaluator, const Pattern *pattern)
{
    Arena *arena = evaluator->arena;
    pattern = pattern->stands_for ? pattern->stands_for : pattern;
    const Interned known = intern_bytes(arena, &evaluator->patterns, &pattern, sizeof pattern);
    if (known.is_new)
        VEC_PUSH(arena, &evaluator->plans, make_plan(arena, evaluator->model, pattern));
    return evaluator->plans.items[known.index];
}

typedef struct {
    Evaluator *evaluator;
    const MatchPlan *plan;
    size_t found, most;
} Matcher;

static bool extend(Matcher *matcher, size_t bound);

static bool try_object(Matcher *matcher, size_t bound, Value object)
{
    eval_bind(matcher->evaluator, matcher->plan->objects->items[bound], object);
    return extend(matcher, bound + 1);
}

static bool try_linked(Matcher *matcher, size_t bound, Index class)
{
    const Model *model = matcher->evaluator->model;
    Value linked;
    if (!evaluate(matcher->evaluator, matcher->plan->stages[bound].link, &linked))
        return false;
    const bool is_set = linked.kind == VALUE_SEQUENCE;
    const Value *objects = is_set ? linked.sequence->items : &linked;
    const size_t count = is_set ? linked.sequence->count : linked.kind == VALUE_OBJECT;
    for (size_t i = 0; i < count && matcher->found < matcher->most; i++)
        if (class_is_a(model, model->slot_classes.items[objects[i].integer], class) &&
            !try_object(matcher, bound, objects[i]))
            return false;
    return true;
}

static bool try_live(Matcher *matcher, size_t bound, Index class)
{
    const Evaluator *evaluator = matcher->evaluator;
    const IndexVec *slots = &evaluator->slots[class];
    for (size_t i = 0; i < slots->count && matcher->found < matcher->most; i++)
        if (slot_is_live(evaluator->model, evaluator->state, slots->items[i]) &&
            !try_object(matcher, bound, value_object(slots->items[i])))
            return false;
    return true;
}

static bool extend(Matcher *matcher, size_t bound)
{
    Evaluator *evaluator = matcher->evaluator;
    const Locals *objects = matcher->plan->objects;
    const MatchStage *stage = &matcher->plan->stages[bound];
    for (size_t i = 0; i < stage->tests.count; i++) {
        bool holds;
        if (!evaluate_truth(evaluator, stage->tests.items[i], &holds))
            return false;
        if (!holds)
            return true;
    }
    if (bound == objects->count) {
        for (size_t i = 0; i < objects->count; i++)
            VEC_PUSH(evaluator->arena, &evaluator->stack,
                     eval_binding(evaluator, objects->items[i]));
        matcher->found++;
        return true;
    }
    const Local *next = objects->items[bound];
    const Value outer = eval_binding(evaluator, next);
    const bool ok = stage->link ? try_linked(matcher, bound, next->type->class)
                                : try_live(matcher, bound, next->type->class);
    eval_bind(evaluator, next, outer);
    return ok;
}

bool match_onto_stack(Evaluator *evaluator, const Pattern *pattern, size_t most, size_t *count)
{
    Matcher matcher = {evaluator, match_plan(evaluator, pattern), 0, most};
    const bool ok = extend(&matcher, 0);
    *count = matcher.found;
    return ok;
}

bool match_all(Evaluator *evaluator, Arena *arena, const Pattern *pattern, Matches *matches)
{
    Values *stack = &evaluator->stack;
    const size_t base = stack->count;
    *matches = (Matches){.pattern = pattern};
    const bool ok = match_onto_stack(evaluator, pattern, SIZE_MAX, &matches->count);
    if (stack->count > base)
        matches->objects = ARENA_COPY(arena, Value, stack->items + base, stack->count - base);
    stack->count = base;
    return ok;
}

void match_bind(Evaluator *evaluator, const Matches *matches, size_t which)
{
    const Locals *objects = &matches->pattern->objects;
    for (size_t i = 0; i < objects->count; i++)
        eval_bind(evaluator, objects->items[i], matches->objects[which * objects->count + i]);
}

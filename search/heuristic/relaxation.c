/* Rules are drafted for every operator and for each literal that they mention; then those that the
 * goal leads back to are kept. */
#include "search/heuristic/relaxation.h"

#include "base/sort.h"

enum { FEW_VALUES = 6, WORK_PER_ENTRY = 6 };

/* A signal, or its negation. */
typedef struct {
    Signal signal;
    bool negated;
} Literal;

typedef struct {
    Arena *arena;
    const GroundTask *task;
    Index proposition_count;
    Proposition always, goal;
    Proposition *of_literal; /* 0 where there is none yet */
    Proposition *first_run;  /* for each variable: see define_runs() */
    VEC(Literal) undefined;
    IndexVec owners;
    ListEntries needs, gives;
    IndexVec effect_order;
} DraftRules;

static Proposition *slot_of(const DraftRules *draft, Literal literal)
{
    return &draft->of_literal[2 * (size_t)literal.signal + literal.negated];
}

static Proposition proposition_of(DraftRules *draft, Literal literal)
{
    const GroundTask *task = draft->task;
    const Gate *gate;
    while ((gate = task_gate(task, literal.signal)) != NULL && gate->kind == GATE_NOT)
        literal = (Literal){gate->inputs.items[0], !literal.negated};
    if (!gate && !literal.negated)
        return literal.signal;
    if (!gate) {
        const GroundVariable *variable = &task->variables[task->facts[literal.signal].variable];
        if (variable->size == 2)
            return variable->first_fact + (literal.signal == variable->first_fact);
    }
    Proposition *known = slot_of(draft, literal);
    if (*known == 0) {
        *known = draft->proposition_count++;
        VEC_PUSH(draft->arena, &draft->undefined, literal);
    }
    return *known;
}

static Index begin_rule(DraftRules *draft, Index owner)
{
    VEC_PUSH(draft->arena, &draft->owners, owner);
    return (Index)draft->owners.count - 1;
}

static void add_need(DraftRules *draft, Index rule, Proposition need)
{
    VEC_PUSH(draft->arena, &draft->needs, (ListEntry){rule, need});
}

static void add_gift(DraftRules *draft, Index rule, Proposition gift)
{
    VEC_PUSH(draft->arena, &draft->gives, (ListEntry){rule, gift});
}

static void add_needs(DraftRules *draft, Index rule, Signals conjunction)
{
    for (uint32_t i = 0; i < conjunction.count; i++)
        add_need(draft, rule, proposition_of(draft, (Literal){conjunction.items[i], false}));
}

static void add_implication(DraftRules *draft, Proposition need, Proposition gift)
{
    const Index rule = begin_rule(draft, NO_INDEX);
    add_need(draft, rule, need);
    add_gift(draft, rule, gift);
}

/* Two propositions for each value, "at most this" and "at least this", keep the negations of a wide
 * variable linear in its size. */
static Proposition define_runs(DraftRules *draft, const GroundVariable *variable)
{
    const Proposition first = draft->proposition_count;
    draft->proposition_count += 2 * variable->size;
    for (uint32_t value = 0; value < variable->size; value++) {
        const Proposition at_most = first + 2 * value, at_least = at_most + 1;
        add_implication(draft, variable->first_fact + value, at_most);
        add_implication(draft, variable->first_fact + value, at_least);
        if (value > 0) {
            add_implication(draft, at_most - 2, at_most);
            add_implication(draft, at_least, at_least - 2);
        }
    }
    return first;
}

static void define_other_value(DraftRules *draft, Fact fact, Proposition defined)
{
    const Index v = draft->task->facts[fact].variable;
    const GroundVariable *variable = &draft->task->variables[v];
    const uint32_t value = fact - variable->first_fact;
    if (variable->size <= FEW_VALUES) {
        for (uint32_t other = 0; other < variable->size; other++)
            if (other != value)
                add_implication(draft, variable->first_fact + other, defined);
        return;
    }
    if (draft->first_run[v] == 0)
        draft->first_run[v] = define_runs(draft, variable);
    if (value > 0)
        add_implication(draft, draft->first_run[v] + 2 * (value - 1), defined);
    if (value + 1 < variable->size)
        add_implication(draft, draft->first_run[v] + 2 * (value + 1) + 1, defined);
}

static Proposition input_of(DraftRules *draft, Literal gate, Signal input)
{
    const bool closes_cycle = input >= gate.signal;
    return gate.negated && closes_cycle ? draft->always
                                        : proposition_of(draft, (Literal){input, gate.negated});
}

static void define_literal(DraftRules *draft, Literal literal)
{
    const Proposition defined = *slot_of(draft, literal);
    const Gate *gate = task_gate(draft->task, literal.signal);
    if (!gate) {
        define_other_value(draft, literal.signal, defined);
    } else if ((gate->kind == GATE_AND) != literal.negated) {
        const Index rule = begin_rule(draft, NO_INDEX);
        for (uint32_t i = 0; i < gate->inputs.count; i++)
            add_need(draft, rule, input_of(draft, literal, gate->inputs.items[i]));
        add_gift(draft, rule, defined);
    } else {
        for (uint32_t i = 0; i < gate->inputs.count; i++)
            add_implication(draft, input_of(draft, literal, gate->inputs.items[i]), defined);
    }
}

static int compare_effect_conditions(const void *left, const void *right, const void *context)
{
    const GroundEffect *effects = context;
    const Signals a = effects[*(const Index *)left].condition;
    const Signals b = effects[*(const Index *)right].condition;
    for (uint32_t i = 0; i < a.count && i < b.count; i++)
        if (a.items[i] != b.items[i])
            return COMPARE(a.items[i], b.items[i]);
    return COMPARE(a.count, b.count);
}

/* A proposition for a long precondition that several rules would repeat; otherwise NO_INDEX. */
static Proposition name_precondition(DraftRules *draft, const Operator *op,
                                     size_t conditional_count)
{
    if (op->precondition.count < 2 || conditional_count < 2)
        return NO_INDEX;
    const Index rule = begin_rule(draft, NO_INDEX);
    add_needs(draft, rule, op->precondition);
    add_gift(draft, rule, draft->proposition_count);
    return draft->proposition_count++;
}

static void draft_operator(DraftRules *draft, Index owner)
{
    const Operator *op = &draft->task->operators[owner];
    IndexVec *order = &draft->effect_order;
    size_t conditional_count = 0;
    order->count = 0;
    for (Index i = 0; i < op->effect_count; i++) {
        VEC_PUSH(draft->arena, order, i);
        conditional_count += op->effects[i].condition.count > 0;
    }
    if (conditional_count > 0)
        VEC_SORT(draft->arena, order, compare_effect_conditions, op->effects);
    const Proposition applicable = name_precondition(draft, op, conditional_count);
    Index rule = NO_INDEX;
    for (size_t i = 0; i < order->count; i++) {
        const Index *effect = &order->items[i];
        if (i == 0 || compare_effect_conditions(effect - 1, effect, op->effects) != 0) {
            rule = begin_rule(draft, owner);
            if (applicable == NO_INDEX)
                add_needs(draft, rule, op->precondition);
            else
                add_need(draft, rule, applicable);
            add_needs(draft, rule, op->effects[*effect].condition);
        }
        add_gift(draft, rule, op->effects[*effect].fact);
    }
}

static void draft_rules(DraftRules *draft)
{
    const GroundTask *task = draft->task;
    if (!task->goals[0].is_impossible) {
        const Index rule = begin_rule(draft, NO_INDEX);
        add_needs(draft, rule, task->goals[0].condition);
        add_gift(draft, rule, draft->goal);
    }
    for (Index i = 0; i < task->operator_count; i++)
        draft_operator(draft, i);
    while (draft->undefined.count > 0)
        define_literal(draft, VEC_POP(&draft->undefined));
}

static Lists group_by_item(Arena *arena, Arena *scratch, const ListEntries *entries, size_t count)
{
    ListEntries turned = {0};
    VEC_RESERVE(scratch, &turned, entries->count);
    for (size_t i = 0; i < entries->count; i++)
        turned.items[turned.count++] = (ListEntry){entries->items[i].item, entries->items[i].key};
    const Lists lists = lists_group(arena, &turned, count);
    arena_release(turned.items, turned.capacity, sizeof *turned.items);
    return lists;
}

static const bool *find_useful_propositions(const DraftRules *draft, const Lists *needs)
{
    Arena *arena = draft->arena;
    const Lists given_by = group_by_item(arena, arena, &draft->gives, draft->proposition_count);
    bool *is_useful = ARENA_ARRAY(arena, bool, draft->proposition_count);
    bool *is_visited = ARENA_ARRAY(arena, bool, draft->owners.count);
    IndexVec open = {0};
    VEC_PUSH(arena, &open, draft->goal);
    is_useful[draft->goal] = true;
    while (open.count > 0) {
        const Proposition useful = VEC_POP(&open);
        FOR_LIST (rule, &given_by, useful) {
            if (is_visited[*rule])
                continue;
            is_visited[*rule] = true;
            FOR_LIST (need, needs, *rule)
                if (!is_useful[*need]) {
                    is_useful[*need] = true;
                    VEC_PUSH(arena, &open, *need);
                }
        }
    }
    return is_useful;
}

/* Drafts anew, without the rules and gifts that are of no use, and without repeats in a rule. */
static void keep_useful_rules(DraftRules *draft)
{
    const IndexVec owners = draft->owners;
    const Lists needs = lists_group(draft->arena, &draft->needs, owners.count);
    const Lists gives = lists_group(draft->arena, &draft->gives, owners.count);
    const bool *is_useful = find_useful_propositions(draft, &needs);
    Index *named_by = ARENA_ARRAY(draft->arena, Index, draft->proposition_count); /* a rule + 1 */
    draft->owners.count = draft->needs.count = draft->gives.count = 0;
    for (Index old = 0; old < owners.count; old++) {
        const size_t need_count = draft->needs.count, gift_count = draft->gives.count;
        const Index rule = (Index)draft->owners.count;
        FOR_LIST (need, &needs, old)
            if (named_by[*need] != old + 1) {
                named_by[*need] = old + 1;
                add_need(draft, rule, *need);
            }
        if (draft->needs.count == need_count)
            add_need(draft, rule, draft->always);
        FOR_LIST (gift, &gives, old)
            if (is_useful[*gift] && named_by[*gift] != old + 1) {
                named_by[*gift] = old + 1;
                add_gift(draft, rule, *gift);
            }
        if (draft->gives.count > gift_count)
            begin_rule(draft, owners.items[old]);
        else
            draft->needs.count = need_count;
    }
}

const Relaxation *relaxation_new(Arena *arena, const GroundTask *task, CostModel costs,
                                 Budget *budget)
{
    Arena *scratch = arena_new(arena);
    const Index fact_count = (Index)task->fact_count;
    DraftRules draft = {.arena = scratch,
                        .task = task,
                        .always = fact_count,
                        .goal = fact_count + 1,
                        .proposition_count = fact_count + 2,
                        .of_literal =
                            ARENA_ARRAY(scratch, Index, 2 * (fact_count + task->gate_count)),
                        .first_run = ARENA_ARRAY(scratch, Proposition, task->variable_count)};
    draft_rules(&draft);
    budget_spend(budget, WORK_PER_ENTRY * (draft.needs.count + draft.gives.count));
    keep_useful_rules(&draft);

    const size_t rule_count = draft.owners.count;
    RelaxedCost *rule_costs = ARENA_ARRAY(arena, RelaxedCost, rule_count);
    const RelaxedCost *operator_costs = relaxed_costs(scratch, task, costs);
    for (size_t rule = 0; rule < rule_count; rule++)
        if (draft.owners.items[rule] != NO_INDEX)
            rule_costs[rule] = operator_costs[draft.owners.items[rule]];
    Relaxation *relaxation = ARENA_NEW(arena, Relaxation);
    *relaxation = (Relaxation){
        .proposition_count = draft.proposition_count,
        .rule_count = rule_count,
        .always = draft.always,
        .goal = draft.goal,
        .owners = ARENA_COPY(arena, Index, draft.owners.items, rule_count),
        .costs = rule_costs,
        .grain = relaxed_grain(task, costs),
        .needs = lists_group(arena, &draft.needs, rule_count),
        .gives = lists_group(arena, &draft.gives, rule_count),
        .needed_by = group_by_item(arena, scratch, &draft.needs, draft.proposition_count),
        .given_by = group_by_item(arena, scratch, &draft.gives, draft.proposition_count)};
    arena_destroy(scratch);
    return relaxation;
}

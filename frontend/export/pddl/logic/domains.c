/* Domains only grow, and a flow remembers how much of each input it has seen, so every combination
 * of inputs is computed once however many rounds a long chain of values takes. */
#include "frontend/export/pddl/logic/domains.h"

enum { MOST_JOINT_INPUTS = 2, WORK_PER_COMBINATION = 10 };

typedef struct {
    Domain *domain;
    size_t seen, available;
} FlowInput;

struct Flow {
    Domain *into;
    Node *term, *guard;
    Nodes input_nodes;
    FlowInput *inputs;
    bool is_waiting;
};

struct Domains {
    Logic *logic;
    Computer *computer;
    Budget *budget;
    VEC(Domain *) of_node;
    VEC(Flow *) waiting;
};

Domains *domains_start(Logic *logic, Computer *computer, Budget *budget)
{
    Domains *domains = ARENA_NEW(logic->arena, Domains);
    *domains = (Domains){logic, computer, budget};
    return domains;
}

static void wake(Domains *domains, Flow *flow)
{
    if (!flow->is_waiting)
        VEC_PUSH(domains->logic->arena, &domains->waiting, flow);
    flow->is_waiting = true;
}

static void wake_readers(Domains *domains, const Domain *domain)
{
    for (size_t i = 0; i < domain->readers.count; i++)
        wake(domains, domain->readers.items[i]);
}

static void add_value(Domains *domains, Domain *domain, Value value)
{
    const ValueKey key = value_key(value);
    if (intern_bytes(domains->logic->arena, &domain->seen, &key, sizeof key).is_new)
        VEC_PUSH(domains->logic->arena, &domain->values, value);
}

void domains_add_value(Domains *domains, Fluent *fluent, Value value)
{
    add_value(domains, fluent->domain, value);
    wake_readers(domains, fluent->domain);
}

static Domain *domain_of(Domains *domains, Node *term);

/* Several inputs are taken an operator at a time: that forgets how they go together, but their
 * combinations would be too many. `is_own` says that the domain is the term's own. */
static Nodes inputs_of(Logic *logic, Node *term, bool is_own)
{
    const Nodes inputs = node_inputs(logic, term);
    if (inputs.count <= MOST_JOINT_INPUTS)
        return inputs;
    return is_own ? node_direct_inputs(logic, term) : node_conjuncts(logic, term);
}

static void add_flow(Domains *domains, Domain *into, Node *term, Node *guard, Nodes inputs)
{
    Arena *arena = domains->logic->arena;
    Flow *flow = ARENA_NEW(arena, Flow);
    *flow = (Flow){into, term, guard, inputs, ARENA_ARRAY(arena, FlowInput, inputs.count)};
    for (size_t i = 0; i < inputs.count; i++) {
        Domain *source = domain_of(domains, inputs.items[i]);
        flow->inputs[i].domain = source;
        VEC_PUSH(arena, &source->readers, flow);
    }
    wake(domains, flow);
}

static void add_guarded_flow(Domains *domains, Domain *into, Node *term, Node *guard)
{
    add_flow(domains, into, term, guard, inputs_of(domains->logic, term, false));
}

void domains_add_flow(Domains *domains, const Fluent *fluent, Node *term, Node *guard)
{
    add_guarded_flow(domains, fluent->domain, term, guard);
}

static Domain *new_domain(Domains *domains, Node *term)
{
    Logic *logic = domains->logic;
    Domain *domain = ARENA_NEW(logic->arena, Domain);
    if (term->kind == NODE_LOCAL) {
        domain->values = term->range;
    } else if (term->kind == NODE_IF) {
        Node *condition = node_operand(term, IF_CONDITION);
        add_guarded_flow(domains, domain, node_operand(term, IF_THEN), condition);
        add_guarded_flow(domains, domain, node_operand(term, IF_ELSE), node_not(logic, condition));
    } else {
        add_flow(domains, domain, term, logic->truth, inputs_of(logic, term, true));
    }
    return domain;
}

static Domain *domain_of(Domains *domains, Node *term)
{
    if (term->kind == NODE_READ)
        return term->fluent->domain;
    while (domains->of_node.count <= term->id)
        VEC_PUSH(domains->logic->arena, &domains->of_node, NULL);
    if (!domains->of_node.items[term->id]) {
        Domain *domain = new_domain(domains, term);
        domains->of_node.items[term->id] = domain;
    }
    return domains->of_node.items[term->id];
}

static void try_combination(Domains *domains, const Flow *flow)
{
    const Computed guard = computer_run(domains->computer, flow->guard);
    if (guard.kind == COMPUTED_VALUE && !value_is_true(guard.value))
        return;
    const Computed result = computer_run(domains->computer, flow->term);
    if (result.kind == COMPUTED_VALUE)
        add_value(domains, flow->into, result.value);
    if (flow->into->values.count > DOMAIN_MAX_VALUES)
        flow->into->too_large = flow->term;
}

/* Tries the combinations of the inputs from `at` on that have some value not seen before. */
static void try_combinations(Domains *domains, const Flow *flow, size_t at, bool has_new)
{
    if (at == flow->input_nodes.count) {
        try_combination(domains, flow);
        return;
    }
    bool new_comes_later = false;
    for (size_t later = at + 1; later < flow->input_nodes.count; later++)
        new_comes_later |= flow->inputs[later].seen < flow->inputs[later].available;
    const FlowInput *input = &flow->inputs[at];
    for (size_t i = has_new || new_comes_later ? 0 : input->seen; i < input->available; i++) {
        if (flow->into->too_large || !budget_spend(domains->budget, WORK_PER_COMBINATION))
            return;
        computer_set(domains->computer, flow->input_nodes.items[at],
                     input->domain->values.items[i]);
        try_combinations(domains, flow, at + 1, has_new || i >= input->seen);
    }
}

static void run_flow(Domains *domains, Flow *flow)
{
    Domain *into = flow->into;
    const size_t known = into->values.count;
    double combinations = 1;
    for (size_t i = 0; i < flow->input_nodes.count; i++) {
        FlowInput *input = &flow->inputs[i];
        *input = (FlowInput){input->domain, input->available, input->domain->values.count};
        combinations *= (double)input->available;
        into->too_large = into->too_large ? into->too_large : input->domain->too_large;
    }
    if (combinations > TABLE_MAX_ROWS && !into->too_large)
        into->too_large = flow->term;
    try_combinations(domains, flow, 0, false);
    computer_unset(domains->computer, &flow->input_nodes);
    if (into->values.count > known || into->too_large)
        wake_readers(domains, into);
}

/* In rounds, so that a flow takes in many new values at a time. */
static void settle(Domains *domains)
{
    while (domains->waiting.count > 0) {
        const size_t round = domains->waiting.count;
        for (size_t i = 0; i < round; i++) {
            Flow *flow = domains->waiting.items[i];
            flow->is_waiting = false;
            if (!flow->into->too_large)
                run_flow(domains, flow);
        }
        domains->waiting.count -= round;
        for (size_t i = 0; i < domains->waiting.count; i++)
            domains->waiting.items[i] = domains->waiting.items[round + i];
    }
}

const Domain *domains_of(Domains *domains, Node *term)
{
    const Domain *domain = domain_of(domains, term);
    settle(domains);
    return domain;
}

const Domain *domains_of_fluent(Domains *domains, const Fluent *fluent)
{
    settle(domains);
    return fluent->domain;
}

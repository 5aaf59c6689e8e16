#include "frontend/export/pddl/logic/compute.h"

/* Results are remembered until an input changes, since nodes share their parts. */
typedef struct {
    Computed result;
    uint64_t round;
    bool is_input;
} Memo;

struct Computer {
    Logic *logic;
    VEC(Memo) memos; /* by node */
    uint64_t round;
    Values arguments; /* a stack */
};

static const Computed open_result = {COMPUTED_OPEN};
static const Computed no_result = {COMPUTED_NOTHING};

Computer *computer_new(Logic *logic)
{
    Computer *computer = ARENA_NEW(logic->arena, Computer);
    *computer = (Computer){logic, .round = 1};
    return computer;
}

static Memo *memo_of(Computer *computer, const Node *node)
{
    while (computer->memos.count < computer->logic->nodes.count)
        VEC_PUSH(computer->logic->arena, &computer->memos, (Memo){0});
    return &computer->memos.items[node->id];
}

void computer_set(Computer *computer, const Node *input, Value value)
{
    *memo_of(computer, input) = (Memo){{COMPUTED_VALUE, value}, .is_input = true};
    computer->round++;
}

void computer_unset(Computer *computer, const Nodes *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        memo_of(computer, inputs->items[i])->is_input = false;
    computer->round++;
}

static Computed truth(bool holds)
{
    return (Computed){COMPUTED_VALUE, value_bool(holds)};
}

static Computed compute_apply(Computer *computer, const Node *node)
{
    const size_t base = computer->arguments.count;
    Computed result = {COMPUTED_VALUE};
    for (size_t i = 0; i < node->operands.count && result.kind == COMPUTED_VALUE; i++) {
        result = computer_run(computer, node_operand(node, i));
        VEC_PUSH(computer->logic->arena, &computer->arguments, result.value);
    }
    const Value *arguments = node->operands.count > 0 ? &computer->arguments.items[base] : NULL;
    if (result.kind == COMPUTED_VALUE &&
        !node_apply_to(computer->logic, node->apply, arguments, &result.value))
        result = no_result;
    computer->arguments.count = base;
    return result;
}

static Computed compute_equal(Computer *computer, const Node *node)
{
    const Computed left = computer_run(computer, node_operand(node, 0));
    const Computed right = computer_run(computer, node_operand(node, 1));
    if (left.kind == COMPUTED_NOTHING || right.kind == COMPUTED_NOTHING)
        return truth(false);
    if (left.kind == COMPUTED_OPEN || right.kind == COMPUTED_OPEN)
        return open_result;
    return truth(value_equal(left.value, right.value));
}

static Computed compute_connective(Computer *computer, const Node *node)
{
    const bool decisive = node->kind == NODE_OR;
    Computed result = truth(!decisive);
    for (size_t i = 0; i < node->operands.count; i++) {
        const Computed part = computer_run(computer, node_operand(node, i));
        if (part.kind == COMPUTED_OPEN)
            result = open_result;
        else if (value_is_true(part.value) == decisive)
            return part;
    }
    return result;
}

static Computed compute_exists(Computer *computer, const Node *node)
{
    if (node->reads_state)
        return open_result;
    const Node *local = node_operand(node, EXISTS_LOCAL);
    const Memo shadowed = *memo_of(computer, local);
    Computed result = truth(false);
    for (size_t i = 0;
         i < local->range.count && result.kind == COMPUTED_VALUE && !value_is_true(result.value);
         i++) {
        computer_set(computer, local, local->range.items[i]);
        result = computer_run(computer, node_operand(node, EXISTS_BODY));
    }
    *memo_of(computer, local) = shadowed;
    computer->round++;
    return result;
}

/* The kinds that go by their first operand. */
static Computed compute_from_first(Computer *computer, const Node *node)
{
    const Computed first = computer_run(computer, node_operand(node, 0));
    if (first.kind == COMPUTED_OPEN)
        return first;
    switch (node->kind) {
    case NODE_FIT:
        return first.kind == COMPUTED_VALUE && type_contains(node->type, first.value) ? first
                                                                                      : no_result;
    case NODE_IF:
        return computer_run(computer,
                            node_operand(node, value_is_true(first.value) ? IF_THEN : IF_ELSE));
    case NODE_DEFINED: return truth(first.kind == COMPUTED_VALUE);
    default: return truth(!value_is_true(first.value));
    }
}

static Computed compute(Computer *computer, const Node *node)
{
    switch (node->kind) {
    case NODE_CONSTANT: return (Computed){COMPUTED_VALUE, node->value};
    case NODE_APPLY: return compute_apply(computer, node);
    case NODE_EQUAL: return compute_equal(computer, node);
    case NODE_AND:
    case NODE_OR: return compute_connective(computer, node);
    case NODE_EXISTS: return compute_exists(computer, node);
    case NODE_FIT:
    case NODE_IF:
    case NODE_DEFINED:
    case NODE_NOT: return compute_from_first(computer, node);
    case NODE_LOCAL:
    case NODE_READ:
    case NODE_HOLDS: break;
    }
    return open_result;
}

Computed computer_run(Computer *computer, const Node *node)
{
    Memo *memo = memo_of(computer, node);
    if (!memo->is_input && memo->round != computer->round) {
        memo->result = compute(computer, node);
        memo->round = computer->round;
    }
    return memo->result;
}

static void collect_inputs(Logic *logic, Node *node, Nodes *inputs)
{
    if (node->mark == logic->mark)
        return;
    node->mark = logic->mark;
    if (node->kind == NODE_LOCAL || node->kind == NODE_READ ||
        (node->kind == NODE_IF && node->reads_state)) {
        VEC_PUSH(logic->arena, inputs, node);
        return;
    }
    const Nodes *parts = node->kind == NODE_EXISTS ? &node->free : &node->operands;
    for (size_t i = 0; i < parts->count; i++)
        collect_inputs(logic, parts->items[i], inputs);
}

Nodes node_inputs(Logic *logic, Node *node)
{
    Nodes inputs = {0};
    logic_new_mark(logic);
    collect_inputs(logic, node, &inputs);
    return inputs;
}

Nodes node_direct_inputs(Logic *logic, const Node *node)
{
    Nodes inputs = {0};
    for (size_t i = 0; i < node->operands.count; i++)
        if (node_operand(node, i)->kind != NODE_CONSTANT &&
            !nodes_contain(&inputs, node_operand(node, i)))
            VEC_PUSH(logic->arena, &inputs, node_operand(node, i));
    return inputs;
}

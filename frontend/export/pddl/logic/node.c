#include "frontend/export/pddl/logic/node.h"

#include "base/sort.h"

enum { KEY_HEADER = 3, SHORT_KEY = 32 };

Logic *logic_new(Arena *arena, const Model *model)
{
    Logic *logic = ARENA_NEW(arena, Logic);
    *logic = (Logic){arena, model, evaluator_new(arena, model)};
    logic->truth = node_intern(logic, (Node){NODE_AND}, NULL, 0);
    logic->falsity = node_intern(logic, (Node){NODE_OR}, NULL, 0);
    logic->null = node_constant(logic, NULL_VALUE);
    return logic;
}

Index logic_new_mark(Logic *logic)
{
    return ++logic->mark;
}

bool nodes_contain(const Nodes *nodes, const Node *node)
{
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i] == node)
            return true;
    return false;
}

Nodes node_conjuncts(Logic *logic, Node *condition)
{
    if (condition->kind == NODE_AND)
        return condition->operands;
    return (Nodes){ARENA_COPY(logic->arena, Node *, &condition, 1), 1, 1};
}

Node *node_named(Node *node, const char *name)
{
    if (!node->name)
        node->name = name;
    return node;
}

Node *node_from(Node *node, const Expr *origin)
{
    if (!node->origin)
        node->origin = origin;
    return node;
}

/* What tells apart two nodes of one kind with the same operands. */
static ValueKey distinction(const Logic *logic, const Node *shape)
{
    switch (shape->kind) {
    case NODE_CONSTANT: return value_key(shape->value);
    case NODE_LOCAL: return (ValueKey){0, (int64_t)logic->nodes.count};
    case NODE_READ:
    case NODE_HOLDS: return (ValueKey){0, shape->fluent->id};
    case NODE_FIT: return (ValueKey){0, (intptr_t)shape->type};
    case NODE_APPLY:
        return (ValueKey){shape->apply->kind, shape->apply->kind == EXPR_OPERATOR
                                                  ? shape->apply->op
                                                  : shape->apply->index};
    default: return (ValueKey){0};
    }
}

static Interned intern_key(Logic *logic, const Node *shape, Node *const *operands, size_t count)
{
    int64_t on_stack[KEY_HEADER + SHORT_KEY];
    int64_t *key =
        count > SHORT_KEY ? ARENA_ARRAY(logic->arena, int64_t, KEY_HEADER + count) : on_stack;
    const ValueKey own = distinction(logic, shape);
    key[0] = shape->kind;
    key[1] = own.kind;
    key[2] = own.number;
    for (size_t i = 0; i < count; i++)
        key[KEY_HEADER + i] = operands[i]->id;
    return intern_bytes(logic->arena, &logic->keys, key, (KEY_HEADER + count) * sizeof *key);
}

static int compare_ids(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE((*(Node *const *)a)->id, (*(Node *const *)b)->id);
}

static void find_free_locals(Logic *logic, Node *node)
{
    if (node->kind == NODE_LOCAL)
        VEC_PUSH(logic->arena, &node->free, node);
    const Node *bound = node->kind == NODE_EXISTS ? node_operand(node, EXISTS_LOCAL) : NULL;
    for (size_t i = 0; i < node->operands.count; i++) {
        const Nodes *locals = &node_operand(node, i)->free;
        for (size_t j = 0; j < locals->count; j++)
            if (locals->items[j] != bound && !nodes_contain(&node->free, locals->items[j]))
                VEC_PUSH(logic->arena, &node->free, locals->items[j]);
    }
    VEC_SORT(logic->arena, &node->free, compare_ids, NULL);
}

Node *node_intern(Logic *logic, Node shape, Node *const *operands, size_t count)
{
    const Interned key = intern_key(logic, &shape, operands, count);
    if (!key.is_new)
        return logic->nodes.items[key.index];

    Node *node = ARENA_COPY(logic->arena, Node, &shape, 1);
    node->id = key.index;
    node->operands = (Nodes){ARENA_COPY(logic->arena, Node *, operands, count), count, count};
    node->reads_state = node->kind == NODE_READ || node->kind == NODE_HOLDS;
    for (size_t i = 0; i < count; i++) {
        node->reads_state |= operands[i]->reads_state;
        if (operands[i]->depth >= node->depth)
            node->depth = operands[i]->depth + 1;
    }
    find_free_locals(logic, node);
    VEC_PUSH(logic->arena, &logic->nodes, node);
    if (node->depth > NODE_MAX_DEPTH) {
        logic->too_deep =
            logic->too_deep ? logic->too_deep : ARENA_COPY(logic->arena, Node, node, 1);
        *node = (Node){NODE_CONSTANT, node->id, .value = NULL_VALUE};
    }
    return node;
}

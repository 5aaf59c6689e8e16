/* Substitution. It rebuilds through the simplifying constructors, visits a shared node once, and
 * minds quantifiers: nothing bound is replaced, and nothing put in is captured. */
#include "frontend/export/pddl/logic/node.h"

typedef struct {
    Logic *logic;
    Arena *scratch;
    Nodes from, to;
    Interner visited;
    Nodes results; /* for each visited node */
} Replacement;

static Node *rebuild(Logic *logic, const Node *node, const Nodes *operands)
{
    Node *const *at = operands->items;
    switch (node->kind) {
    case NODE_READ: return node_read(logic, node->fluent, at);
    case NODE_APPLY: return node_apply(logic, node->apply, at);
    case NODE_FIT: return node_fit(logic, at[0], node->type);
    case NODE_IF: return node_if(logic, at[IF_CONDITION], at[IF_THEN], at[IF_ELSE]);
    case NODE_HOLDS: return node_holds(logic, node->fluent, at);
    case NODE_EQUAL: return node_equal(logic, at[0], at[1]);
    case NODE_DEFINED: return node_defined(logic, at[0]);
    case NODE_NOT: return node_not(logic, at[0]);
    case NODE_AND: return node_all(logic, operands);
    case NODE_OR: return node_any(logic, operands);
    default: return node_exists_one(logic, at[EXISTS_LOCAL], at[EXISTS_BODY]);
    }
}

static bool any_depends_on(const Nodes *nodes, const Node *local)
{
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes_contain(&nodes->items[i]->free, local))
            return true;
    return false;
}

static bool may_contain(const Node *node, const Node *part)
{
    for (size_t i = 0; i < part->free.count; i++)
        if (!nodes_contain(&node->free, part->free.items[i]))
            return false;
    return node->depth > part->depth && node->reads_state >= part->reads_state;
}

static Node *replace(Replacement *replacement, Node *node);

static Node *replace_operands(Replacement *replacement, Node *node)
{
    Logic *logic = replacement->logic;
    Nodes operands = node->operands;
    operands.items = ARENA_COPY(replacement->scratch, Node *, operands.items, operands.count);
    Node *bound = node->kind == NODE_EXISTS ? node_operand(node, EXISTS_LOCAL) : NULL;
    if (bound &&
        (any_depends_on(&replacement->from, bound) || any_depends_on(&replacement->to, bound))) {
        Node *fresh = node_local_like(logic, bound);
        operands.items[EXISTS_LOCAL] = fresh;
        operands.items[EXISTS_BODY] =
            node_replace(logic, node_operand(node, EXISTS_BODY), &bound, &fresh, 1);
    }
    bool changed = false;
    for (size_t i = 0; i < operands.count; i++) {
        Node *before = operands.items[i];
        operands.items[i] = replace(replacement, before);
        changed |= operands.items[i] != before;
    }
    if (!changed)
        return node;
    Node *rebuilt = rebuild(logic, node, &operands);
    return rebuilt->kind == node->kind ? node_from(node_named(rebuilt, node->name), node->origin)
                                       : rebuilt;
}

static Node *replace(Replacement *replacement, Node *node)
{
    bool is_affected = false;
    for (size_t i = 0; i < replacement->from.count; i++) {
        if (replacement->from.items[i] == node)
            return replacement->to.items[i];
        is_affected |= may_contain(node, replacement->from.items[i]);
    }
    if (!is_affected)
        return node;
    const Interned visit =
        intern_bytes(replacement->scratch, &replacement->visited, &node->id, sizeof node->id);
    if (visit.is_new) {
        VEC_PUSH(replacement->scratch, &replacement->results, node);
        Node *result = replace_operands(replacement, node);
        replacement->results.items[visit.index] = result;
    }
    return replacement->results.items[visit.index];
}

Node *node_replace(Logic *logic, Node *node, Node *const *from, Node *const *to, size_t count)
{
    Replacement replacement = {logic, arena_new(logic->arena)};
    for (size_t i = 0; i < count; i++) {
        if (from[i] != to[i]) {
            VEC_PUSH(replacement.scratch, &replacement.from, from[i]);
            VEC_PUSH(replacement.scratch, &replacement.to, to[i]);
        }
    }
    Node *result = replace(&replacement, node);
    arena_destroy(replacement.scratch);
    return result;
}

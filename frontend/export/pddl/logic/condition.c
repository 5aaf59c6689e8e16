/* Building conditions. Negation is pushed inwards, and into comparisons: to a heuristic that
 * ignores deletes, "x is 5 or more" says far more than "x is none of 0 to 4". */
#include "frontend/export/pddl/logic/node.h"

Node *node_holds(Logic *logic, const Fluent *relation, Node *const *indices)
{
    return node_intern(logic, (Node){NODE_HOLDS, .fluent = relation}, indices,
                       relation->params.count);
}

bool nodes_are_simple(const Nodes *nodes)
{
    for (size_t i = 0; i < nodes->count; i++)
        if (!node_is_simple(nodes->items[i]))
            return false;
    return true;
}

bool node_ranges_over_objects(const Node *local)
{
    return local->type && local->type->kind == TYPE_OBJECT && !local->type->optional;
}

static bool cannot_be_equal(const Logic *logic, const Node *a, const Node *b)
{
    if (b->kind == NODE_CONSTANT && a->kind == NODE_LOCAL)
        return value_find(a->range.items, a->range.count, b->value) == NO_INDEX;
    if (b->kind == NODE_CONSTANT)
        return a->kind == NODE_CONSTANT || (a->type && !type_contains(a->type, b->value));
    return a->kind == NODE_LOCAL && b->kind == NODE_LOCAL && node_ranges_over_objects(a) &&
           node_ranges_over_objects(b) &&
           !classes_overlap(logic->model, a->type->class, b->type->class);
}

static bool has_constant_branch(const Node *term)
{
    return term->kind == NODE_IF && (node_operand(term, IF_THEN)->kind == NODE_CONSTANT ||
                                     node_operand(term, IF_ELSE)->kind == NODE_CONSTANT);
}

/* Constants stand on the right, and locals unless a constant does. */
static int simplicity(const Node *term)
{
    return term->kind == NODE_CONSTANT ? 2 : term->kind == NODE_LOCAL;
}

Node *node_equal(Logic *logic, Node *left, Node *right)
{
    if (simplicity(left) > simplicity(right))
        return node_equal(logic, right, left);
    if (left == right)
        return node_defined(logic, left);
    if (cannot_be_equal(logic, left, right))
        return logic->falsity;
    if (has_constant_branch(left) && (right->kind == NODE_CONSTANT || left->type == &type_bool))
        return node_choose(logic, node_operand(left, IF_CONDITION),
                           node_equal(logic, node_operand(left, IF_THEN), right),
                           node_equal(logic, node_operand(left, IF_ELSE), right));
    if (has_constant_branch(right) && right->type == &type_bool)
        return node_equal(logic, right, left);
    return node_intern(logic, (Node){NODE_EQUAL}, (Node *[]){left, right}, 2);
}

Node *node_differs(Logic *logic, Node *left, Node *right)
{
    return node_not(logic, node_equal(logic, left, right));
}

Node *node_is_true(Logic *logic, Node *term)
{
    return node_equal(logic, term, node_constant(logic, value_bool(true)));
}

Node *node_compare(Logic *logic, ExprOperator op, Node *left, Node *right)
{
    return node_is_true(logic, node_binary(logic, op, left, right));
}

Node *node_defined(Logic *logic, Node *term)
{
    if (term->is_total)
        return logic->truth;
    if (term->kind == NODE_FIT && node_operand(term, 0)->kind == NODE_CONSTANT)
        return logic->falsity;
    return node_intern(logic, (Node){NODE_DEFINED}, &term, 1);
}

static bool tests_computed_truth(const Node *condition)
{
    return condition->kind == NODE_EQUAL && node_operand(condition, 0)->type == &type_bool &&
           node_operand(condition, 1)->kind == NODE_CONSTANT;
}

static Node *negate(Logic *logic, Node *condition)
{
    if (tests_computed_truth(condition)) {
        const bool wanted = value_is_true(node_operand(condition, 1)->value);
        return node_equal(logic, node_operand(condition, 0),
                          node_constant(logic, value_bool(!wanted)));
    }
    if (condition->kind != NODE_AND && condition->kind != NODE_OR)
        return node_intern(logic, (Node){NODE_NOT}, &condition, 1);
    Nodes parts = {0};
    for (size_t i = 0; i < condition->operands.count; i++)
        VEC_PUSH(logic->arena, &parts, node_not(logic, node_operand(condition, i)));
    return condition->kind == NODE_AND ? node_any(logic, &parts) : node_all(logic, &parts);
}

Node *node_not(Logic *logic, Node *condition)
{
    if (condition->negation)
        return condition->negation;
    Node *negation = negate(logic, condition);
    if (condition->origin)
        node_from(negation, expr_not(logic->model->store, condition->origin));
    if (condition->name)
        node_named(negation, string_format(logic->arena, "not-%s", condition->name));
    if (!negation->negation)
        negation->negation = condition;
    return condition->negation = negation;
}

/* Adds the part unless it is there. False if its opposite is. */
static bool add_part(Logic *logic, Nodes *parts, Node *part)
{
    if (part->negation && part->negation->mark == logic->mark)
        return false;
    if (part->mark != logic->mark)
        VEC_PUSH(logic->arena, parts, part);
    part->mark = logic->mark;
    return true;
}

static Node *connect(Logic *logic, NodeKind kind, Node *const *conditions, size_t count)
{
    Node *decisive = kind == NODE_AND ? logic->falsity : logic->truth;
    Nodes parts = {0};
    logic_new_mark(logic);
    for (size_t i = 0; i < count; i++) {
        const bool is_nested = conditions[i]->kind == kind;
        for (size_t j = 0; j < (is_nested ? conditions[i]->operands.count : 1); j++) {
            Node *part = is_nested ? node_operand(conditions[i], j) : conditions[i];
            if (part == decisive || !add_part(logic, &parts, part))
                return decisive;
        }
    }
    return parts.count == 1 ? parts.items[0]
                            : node_intern(logic, (Node){kind}, parts.items, parts.count);
}

Node *node_and(Logic *logic, Node *left, Node *right)
{
    return left == logic->truth ? right : connect(logic, NODE_AND, (Node *[]){left, right}, 2);
}

Node *node_or(Logic *logic, Node *left, Node *right)
{
    return left == logic->falsity ? right : connect(logic, NODE_OR, (Node *[]){left, right}, 2);
}

Node *node_all(Logic *logic, const Nodes *conditions)
{
    return connect(logic, NODE_AND, conditions->items, conditions->count);
}

Node *node_any(Logic *logic, const Nodes *conditions)
{
    return connect(logic, NODE_OR, conditions->items, conditions->count);
}

Node *node_unless(Logic *logic, Node *condition, Node *exception)
{
    return node_and(logic, condition, node_not(logic, exception));
}

Node *node_implies(Logic *logic, Node *premise, Node *conclusion)
{
    if (conclusion == logic->truth)
        return conclusion;
    return node_or(logic, node_not(logic, premise), conclusion);
}

Node *node_choose(Logic *logic, Node *condition, Node *then, Node *otherwise)
{
    if (then == otherwise)
        return then;
    if (then == logic->truth)
        return node_or(logic, condition, otherwise);
    if (otherwise == logic->truth)
        return node_implies(logic, condition, then);
    return node_or(logic, node_and(logic, condition, then),
                   node_and(logic, node_not(logic, condition), otherwise));
}

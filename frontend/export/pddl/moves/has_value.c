/* When an expression has a value, following the interpreter's lazy order. Targets need to know,
 * since a clause that would fault because an earlier one is false does not count as false; and so
 * does the search for faults. */
#include "frontend/export/pddl/moves/world.h"

/* Of `a and b and ...` or `a or b or ...`: from the back, each operand decides or passes on. */
static Node *connective_has_value(World *world, const Expr *expr)
{
    Logic *logic = world->logic;
    Node *rest = logic->truth;
    for (size_t i = expr->operands.count; i-- > 0;) {
        const Expr *operand = expr->operands.items[i];
        Node *holds = translate_condition(world, operand);
        Node *passes_on = expr->kind == EXPR_AND ? holds : node_not(logic, holds);
        rest = node_and(logic, translate_has_value(world, operand),
                        node_implies(logic, passes_on, rest));
    }
    return rest;
}

/* `rest` is that the elements after the present one can be evaluated. */
static Node *element_has_value(World *world, const Expr *fold, Node *rest)
{
    Logic *logic = world->logic;
    const Expr *filter = fold->operands.items[FOLD_FILTER];
    const Expr *element = fold->operands.items[FOLD_ELEMENT];
    Node *passes_on = logic->truth;
    if (fold->fold == FOLD_ALL || fold->fold == FOLD_ANY)
        passes_on = translate_condition(world, element);
    if (fold->fold == FOLD_ANY)
        passes_on = node_not(logic, passes_on);
    Node *if_counted =
        node_and(logic, translate_has_value(world, element), node_implies(logic, passes_on, rest));
    return node_and(logic, translate_has_value(world, filter),
                    node_choose(logic, translate_condition(world, filter), if_counted, rest));
}

static Node *fold_has_value(World *world, const Expr *fold)
{
    Logic *logic = world->logic;
    const Elements elements = translate_elements(world, fold->operands.items[FOLD_SOURCE]);
    Node *rest = logic->truth;
    for (size_t i = elements.count; i-- > 0;) {
        Node *outer = world_bind(world, fold->local, elements.items[i].value);
        rest = node_choose(logic, elements.items[i].is_present,
                           element_has_value(world, fold, rest), rest);
        world_bind(world, fold->local, outer);
    }
    if (fold->fold == FOLD_MIN || fold->fold == FOLD_MAX)
        rest = node_and(logic, rest, node_defined(logic, translate_term(world, fold)));
    return node_and(logic, translate_has_value(world, fold->operands.items[FOLD_SOURCE]), rest);
}

/* Given that its operands have values. */
static Node *step_has_value(World *world, const Expr *expr)
{
    Logic *logic = world->logic;
    if (!node_may_fault(logic->model, expr) || expr_applies(expr, OP_NOT))
        return logic->truth;
    if (is_sequence_query(world->system, expr))
        return sequence_query_has_value(world, expr);
    if (expr->kind == EXPR_FIELD)
        return node_differs(logic, translate_term(world, expr->operands.items[0]), logic->null);
    Nodes operands = {0};
    for (size_t i = 0; i < expr->operands.count; i++)
        VEC_PUSH(logic->arena, &operands, translate_term(world, expr->operands.items[i]));
    if (expr->kind != EXPR_VARIABLE)
        return node_defined(logic, node_apply(logic, expr, operands.items));
    const Nodes *params = &world->system->variables[expr->index]->params;
    for (size_t i = 0; i < operands.count; i++)
        operands.items[i] = node_fits(logic, operands.items[i], params->items[i]->type);
    return node_all(logic, &operands);
}

Node *translate_has_value(World *world, const Expr *expr)
{
    Logic *logic = world->logic;
    const Expr *const *operands = expr->operands.items;
    if (!expr_may_fault(logic->model, expr))
        return logic->truth;
    if (expr->kind == EXPR_MATCH || expr->kind == EXPR_MEMBERS)
        return node_not(logic, translate_pattern_faults(world, expr->pattern));
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR)
        return connective_has_value(world, expr);
    if (expr->kind == EXPR_FOLD)
        return fold_has_value(world, expr);
    if (expr->kind == EXPR_IF)
        return node_and(logic, translate_has_value(world, operands[IF_CONDITION]),
                        node_choose(logic, translate_condition(world, operands[IF_CONDITION]),
                                    translate_has_value(world, operands[IF_THEN]),
                                    translate_has_value(world, operands[IF_ELSE])));
    Node *all = logic->truth;
    for (size_t i = 0; i < expr->operands.count; i++)
        all = node_and(logic, all, translate_has_value(world, operands[i]));
    return node_and(logic, all, step_has_value(world, expr));
}

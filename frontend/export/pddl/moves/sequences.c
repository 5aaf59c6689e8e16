/* Sequences of a large type. As single values they would be too many, so such a variable is spread
 * over a length and an item at each position, and what is asked of a sequence is put in terms of
 * those. */
#include "frontend/export/pddl/moves/world.h"

bool sequence_is_spread(const System *system, const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return system->lengths[expr->index] != NULL;
    const bool is_built =
        expr->kind == EXPR_LET || expr->kind == EXPR_IF ||
        (expr->kind == EXPR_OPERATOR && (expr->op == OP_ADD || expr->op == OP_SLICE));
    for (size_t i = 0; is_built && expr->type->kind == TYPE_SEQUENCE && i < expr->operands.count;
         i++)
        if (sequence_is_spread(system, expr->operands.items[i]))
            return true;
    return false;
}

static Node *plus(Logic *logic, Node *a, Node *b)
{
    return a == node_integer(logic, 0) ? b : node_binary(logic, OP_ADD, a, b);
}

/* Python's reading of a slice's bound: from the end if negative, and never beyond either end. */
static Node *slice_bound(World *world, const Expr *bound, Node *length, Node *if_left_out)
{
    Logic *logic = world->logic;
    Node *zero = node_integer(logic, 0);
    Node *given = translate_term(world, bound);
    Node *clamped =
        node_if(logic, node_compare(logic, OP_LESS, given, zero),
                node_binary(logic, OP_MAX, node_binary(logic, OP_ADD, given, length), zero),
                node_binary(logic, OP_MIN, given, length));
    return bound->type->optional
               ? node_if(logic, node_equal(logic, given, logic->null), if_left_out, clamped)
               : clamped;
}

static Node *slice_start(World *world, const Expr *slice)
{
    return slice_bound(world, slice->operands.items[1],
                       sequence_length(world, slice->operands.items[0]),
                       node_integer(world->logic, 0));
}

static Node *slice_length(World *world, const Expr *slice)
{
    Logic *logic = world->logic;
    Node *whole = sequence_length(world, slice->operands.items[0]);
    Node *end = slice_bound(world, slice->operands.items[2], whole, whole);
    return node_binary(logic, OP_MAX,
                       node_binary(logic, OP_SUBTRACT, end, slice_start(world, slice)),
                       node_integer(logic, 0));
}

static Node *read_spread(World *world, const Expr *variable, Node *position)
{
    Nodes indices = {0};
    for (size_t i = 0; i < variable->operands.count; i++)
        VEC_PUSH(world->logic->arena, &indices, translate_term(world, variable->operands.items[i]));
    VEC_PUSH(world->logic->arena, &indices, position);
    return world_read(world,
                      position ? world->system->variables[variable->index]
                               : world->system->lengths[variable->index],
                      indices.items);
}

Node *sequence_length(World *world, const Expr *sequence)
{
    Logic *logic = world->logic;
    sequence = expr_without_let(sequence);
    const Expr *const *operands = sequence->operands.items;
    if (expr_applies(sequence, OP_LIST))
        return node_integer(logic, (int64_t)sequence->operands.count);
    if (!sequence_is_spread(world->system, sequence))
        return node_unary(logic, OP_LEN, translate_term(world, sequence));
    if (sequence->kind == EXPR_VARIABLE)
        return read_spread(world, sequence, NULL);
    if (sequence->kind == EXPR_IF)
        return node_if(logic, translate_condition(world, operands[IF_CONDITION]),
                       sequence_length(world, operands[IF_THEN]),
                       sequence_length(world, operands[IF_ELSE]));
    if (sequence->op == OP_SLICE)
        return slice_length(world, sequence);
    return plus(logic, sequence_length(world, operands[0]), sequence_length(world, operands[1]));
}

static Node *item_of_display(World *world, const Expr *display, Node *position)
{
    Logic *logic = world->logic;
    Node *item = logic->null;
    for (size_t i = display->operands.count; i-- > 0;) {
        Node *is_here = i + 1 == display->operands.count
                            ? logic->truth
                            : node_equal(logic, position, node_integer(logic, (int64_t)i));
        item = node_if(logic, is_here, translate_term(world, display->operands.items[i]), item);
    }
    return item;
}

Node *sequence_item(World *world, const Expr *sequence, Node *position)
{
    Logic *logic = world->logic;
    sequence = expr_without_let(sequence);
    const Expr *const *operands = sequence->operands.items;
    if (expr_applies(sequence, OP_LIST))
        return item_of_display(world, sequence, position);
    if (!sequence_is_spread(world->system, sequence))
        return node_binary(logic, OP_ITEM, translate_term(world, sequence), position);
    if (sequence->kind == EXPR_VARIABLE)
        return read_spread(world, sequence, position);
    if (sequence->kind == EXPR_IF)
        return node_if(logic, translate_condition(world, operands[IF_CONDITION]),
                       sequence_item(world, operands[IF_THEN], position),
                       sequence_item(world, operands[IF_ELSE], position));
    if (sequence->op == OP_SLICE)
        return sequence_item(world, operands[0],
                             plus(logic, slice_start(world, sequence), position));
    Node *split = sequence_length(world, operands[0]);
    return node_if(
        logic, node_compare(logic, OP_LESS, position, split),
        sequence_item(world, operands[0], position),
        sequence_item(world, operands[1], node_binary(logic, OP_SUBTRACT, position, split)));
}

Node *sequence_as_value(World *world, const Expr *sequence)
{
    Logic *logic = world->logic;
    const Elements elements = translate_elements(world, sequence);
    Node *value = node_constant(logic, value_sequence(logic->model->store, NULL, 0));
    for (size_t i = 0; i < elements.count; i++)
        value = node_if(
            logic, elements.items[i].is_present,
            node_binary(logic, OP_ADD, value, node_unary(logic, OP_LIST, elements.items[i].value)),
            value);
    return value;
}

Node *sequence_equality(World *world, const Expr *left, const Expr *right)
{
    Logic *logic = world->logic;
    const Elements elements =
        translate_elements(world, left->type->max_length <= right->type->max_length ? left : right);
    Nodes parts = {0};
    VEC_PUSH(logic->arena, &parts,
             node_equal(logic, sequence_length(world, left), sequence_length(world, right)));
    for (size_t i = 0; i < elements.count; i++) {
        Node *position = node_integer(logic, (int64_t)i);
        Node *agree = node_equal(logic, sequence_item(world, left, position),
                                 sequence_item(world, right, position));
        VEC_PUSH(logic->arena, &parts, node_implies(logic, elements.items[i].is_present, agree));
    }
    return node_all(logic, &parts);
}

static Node *from_either_end(World *world, const Expr *subscript)
{
    Logic *logic = world->logic;
    Node *index = translate_term(world, subscript->operands.items[1]);
    return node_if(
        logic, node_compare(logic, OP_LESS, index, node_integer(logic, 0)),
        node_binary(logic, OP_ADD, sequence_length(world, subscript->operands.items[0]), index),
        index);
}

static Node *position_of(World *world, const Expr *search)
{
    Logic *logic = world->logic;
    const Elements elements = translate_elements(world, search->operands.items[0]);
    Node *wanted = translate_term(world, search->operands.items[1]);
    Node *found = logic->null;
    for (size_t n = 0; n < elements.count; n++) {
        const size_t i = search->op == OP_RINDEX ? n : elements.count - 1 - n;
        found = node_if(logic,
                        node_and(logic, elements.items[i].is_present,
                                 node_equal(logic, elements.items[i].value, wanted)),
                        node_integer(logic, (int64_t)i), found);
    }
    return found;
}

bool is_sequence_query(const System *system, const Expr *expr)
{
    return (expr_applies(expr, OP_LEN) || expr_applies(expr, OP_ITEM) ||
            expr_applies(expr, OP_INDEX) || expr_applies(expr, OP_RINDEX)) &&
           sequence_is_spread(system, expr->operands.items[0]);
}

Node *sequence_query(World *world, const Expr *query)
{
    if (query->op == OP_LEN)
        return sequence_length(world, query->operands.items[0]);
    if (query->op == OP_ITEM)
        return sequence_item(world, query->operands.items[0], from_either_end(world, query));
    return position_of(world, query);
}

Node *sequence_query_has_value(World *world, const Expr *query)
{
    Logic *logic = world->logic;
    if (query->op != OP_ITEM)
        return node_differs(logic, sequence_query(world, query), logic->null);
    Node *position = from_either_end(world, query);
    return node_and(
        logic, node_compare(logic, OP_GREATER_EQUAL, position, node_integer(logic, 0)),
        node_compare(logic, OP_LESS, position, sequence_length(world, query->operands.items[0])));
}

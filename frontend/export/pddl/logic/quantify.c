/* Grounding a quantifier costs the product of its variables' ranges, so each variable is quantified
 * over as little as possible. "A list with k reservations on named days" becomes "a list such that,
 * for each day, it has a reservation": k small conditions instead of one of size k to the k. */
#include "frontend/export/pddl/logic/node.h"

enum { FEWEST_WORTH_COUNTING = 3 };

typedef struct {
    Nodes locals;
    Nodes conjuncts;
} Quantified;

static Nodes without(Logic *logic, const Nodes *nodes, const Node *left_out)
{
    Nodes rest = {0};
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i] != left_out)
            VEC_PUSH(logic->arena, &rest, nodes->items[i]);
    return rest;
}

static bool is_inequality_of_locals(const Node *condition)
{
    if (condition->kind != NODE_NOT || node_operand(condition, 0)->kind != NODE_EQUAL)
        return false;
    const Node *equality = node_operand(condition, 0);
    return node_operand(equality, 0)->kind == NODE_LOCAL &&
           node_operand(equality, 1)->kind == NODE_LOCAL;
}

/* The read that the condition fixes to a constant, if it is of this object's field. */
static const Node *fixed_field(const Node *condition, const Node *object)
{
    if (condition->kind != NODE_EQUAL || node_operand(condition, 1)->kind != NODE_CONSTANT)
        return NULL;
    const Node *read = node_operand(condition, 0);
    const bool is_field = read->kind == NODE_READ && read->operands.count == 1;
    return is_field && node_operand(read, 0) == object ? read : NULL;
}

static bool differ_in_a_field(const Nodes *conjuncts, const Node *a, const Node *b)
{
    for (size_t i = 0; i < conjuncts->count; i++) {
        const Node *of_a = fixed_field(conjuncts->items[i], a);
        for (size_t j = 0; of_a && j < conjuncts->count; j++) {
            const Node *of_b = fixed_field(conjuncts->items[j], b);
            if (of_b && of_b->fluent == of_a->fluent &&
                node_operand(conjuncts->items[i], 1) != node_operand(conjuncts->items[j], 1))
                return true;
        }
    }
    return false;
}

static Nodes without_implied_inequalities(Logic *logic, const Nodes *conjuncts)
{
    Nodes kept = {0};
    for (size_t i = 0; i < conjuncts->count; i++) {
        Node *conjunct = conjuncts->items[i];
        if (!is_inequality_of_locals(conjunct) ||
            !differ_in_a_field(conjuncts, conjunct->free.items[0], conjunct->free.items[1]))
            VEC_PUSH(logic->arena, &kept, conjunct);
    }
    return kept;
}

static bool range_covers(const Node *local, const Node *simple)
{
    const bool is_constant = simple->kind == NODE_CONSTANT;
    const Value *values = is_constant ? &simple->value : simple->range.items;
    const size_t count = is_constant ? 1 : simple->range.count;
    for (size_t i = 0; values != local->range.items && i < count; i++)
        if (value_find(local->range.items, local->range.count, values[i]) == NO_INDEX)
            return false;
    return true;
}

Node *local_only_candidate(const Nodes *conjuncts, const Node *local)
{
    for (size_t i = 0; i < conjuncts->count; i++) {
        const Node *conjunct = conjuncts->items[i];
        for (size_t side = 0; conjunct->kind == NODE_EQUAL && side < 2; side++) {
            Node *other = node_operand(conjunct, 1 - side);
            if (node_operand(conjunct, side) == local && node_is_simple(other) &&
                range_covers(local, other))
                return other;
        }
    }
    return NULL;
}

/* What the conjuncts say of one local, apart from its being none of the others. */
static Node *description(Logic *logic, const Quantified *part, const Node *local)
{
    Nodes about = {0};
    for (size_t i = 0; i < part->conjuncts.count; i++) {
        Node *conjunct = part->conjuncts.items[i];
        size_t quantified = 0;
        for (size_t j = 0; j < conjunct->free.count; j++)
            quantified += nodes_contain(&part->locals, conjunct->free.items[j]);
        if (quantified > 1 && !is_inequality_of_locals(conjunct))
            return NULL;
        if (quantified == 1 && nodes_contain(&conjunct->free, local))
            VEC_PUSH(logic->arena, &about, conjunct);
    }
    return node_all(logic, &about);
}

static bool all_differ(Logic *logic, const Quantified *part)
{
    for (size_t i = 0; i < part->locals.count; i++) {
        for (size_t j = 0; j < i; j++) {
            Node *a = part->locals.items[i];
            Node *b = part->locals.items[j];
            if (!nodes_contain(&part->conjuncts, node_differs(logic, a, b)) &&
                !nodes_contain(&part->conjuncts, node_differs(logic, b, a)))
                return false;
        }
    }
    return true;
}

/* "k different things that are all alike" is "at least k such things". NULL for any other part. */
static Node *as_count(Logic *logic, const Quantified *part)
{
    Node *first = part->locals.items[0];
    Node *wanted =
        part->locals.count >= FEWEST_WORTH_COUNTING ? description(logic, part, first) : NULL;
    if (!wanted || !all_differ(logic, part))
        return NULL;
    for (size_t i = 1; i < part->locals.count; i++) {
        Node *other = part->locals.items[i];
        if (!range_covers(first, other) || !range_covers(other, first) ||
            node_replace(logic, description(logic, part, other), &other, &first, 1) != wanted)
            return NULL;
    }
    Node *count = node_integer(logic, 0);
    for (size_t i = 0; i < first->range.count; i++) {
        Node *candidate = node_constant(logic, first->range.items[i]);
        count = node_count_if(logic, count, node_replace(logic, wanted, &first, &candidate, 1));
    }
    return node_compare(logic, OP_GREATER_EQUAL, count,
                        node_integer(logic, (int64_t)part->locals.count));
}

/* The local that ties the most others together: without it, the rest is likeliest to fall apart. */
static Node *hub(const Quantified *part)
{
    Node *best = part->locals.items[0];
    size_t most_ties = 0;
    for (size_t i = 0; i < part->locals.count; i++) {
        size_t ties = 0;
        for (size_t j = 0; j < part->conjuncts.count; j++) {
            const Node *conjunct = part->conjuncts.items[j];
            if (!is_inequality_of_locals(conjunct) &&
                nodes_contain(&conjunct->free, part->locals.items[i]))
                ties += conjunct->free.count - 1;
        }
        if (ties > most_ties) {
            best = part->locals.items[i];
            most_ties = ties;
        }
    }
    return best;
}

static Node *quantify_connected(Logic *logic, const Quantified *part)
{
    Node *body = node_all(logic, &part->conjuncts);
    Node *local = hub(part);
    if (part->locals.count > 1) {
        Node *counted = as_count(logic, part);
        const Nodes inner = without(logic, &part->locals, local);
        return counted ? counted : node_exists_one(logic, local, node_exists(logic, &inner, body));
    }
    if (local->range.count == 0 || body == logic->truth)
        return local->range.count == 0 ? logic->falsity : body;
    return node_intern(logic, (Node){NODE_EXISTS}, (Node *[]){local, body}, 2);
}

/* Moves the first local out of `rest`, with all the locals and conjuncts that are tied to it. */
static Quantified take_connected(Logic *logic, Quantified *rest)
{
    Quantified part = {0};
    VEC_PUSH(logic->arena, &part.locals, rest->locals.items[0]);
    for (size_t next = 0; next < part.locals.count; next++) {
        rest->locals = without(logic, &rest->locals, part.locals.items[next]);
        Nodes untied = {0};
        for (size_t i = 0; i < rest->conjuncts.count; i++) {
            Node *conjunct = rest->conjuncts.items[i];
            const bool is_tied = nodes_contain(&conjunct->free, part.locals.items[next]);
            Nodes *destination = is_tied ? &part.conjuncts : &untied;
            VEC_PUSH(logic->arena, destination, conjunct);
            for (size_t j = 0; is_tied && j < conjunct->free.count; j++) {
                Node *local = conjunct->free.items[j];
                if (nodes_contain(&rest->locals, local) && !nodes_contain(&part.locals, local))
                    VEC_PUSH(logic->arena, &part.locals, local);
            }
        }
        rest->conjuncts = untied;
    }
    return part;
}

Node *node_exists(Logic *logic, const Nodes *locals, Node *condition)
{
    if (locals->count == 0)
        return condition;
    const Nodes conjuncts = node_conjuncts(logic, condition);
    for (size_t i = 0; i < locals->count; i++) {
        Node *candidate = local_only_candidate(&conjuncts, locals->items[i]);
        if (candidate) {
            const Nodes others = without(logic, locals, locals->items[i]);
            return node_exists(logic, &others,
                               node_replace(logic, condition, &locals->items[i], &candidate, 1));
        }
    }
    Quantified rest = {*locals, without_implied_inequalities(logic, &conjuncts)};
    Nodes parts = {0};
    while (rest.locals.count > 0) {
        const Quantified part = take_connected(logic, &rest);
        VEC_PUSH(logic->arena, &parts, quantify_connected(logic, &part));
    }
    VEC_APPEND(logic->arena, &rest.conjuncts, &parts);
    return node_all(logic, &rest.conjuncts);
}

Node *node_exists_one(Logic *logic, Node *local, Node *condition)
{
    return node_exists(logic, &(Nodes){&local, 1, 1}, condition);
}

Node *node_forall(Logic *logic, const Nodes *locals, Node *condition)
{
    if (locals->count == 0 || condition == logic->truth)
        return condition;
    return node_not(logic, node_exists(logic, locals, node_not(logic, condition)));
}

/* Union and find, in one pass over the model. */
#include "testgen/suite/flows.h"

#include "frontend/model/walk.h"
#include "frontend/semantics/choices.h"

/* The groups of the values in an expression, each NO_INDEX if it has none of the kind. Only a map
 * has two different ones. */
typedef struct {
    Index keys, rest;
} Place;

typedef struct {
    Index parent;
    bool is_inspected;
    Value constant;
} Group;

struct Flows {
    ExprVisitor visitor;
    Arena *arena;
    const Model *model;
    bool (*is_of_kind)(const Type *type);
    VEC(Group) groups;
    Interner owners; /* addresses of expressions, variables and fields; numbers of locals */
    VEC(Place) places;
};

static const Place nowhere = {NO_INDEX, NO_INDEX};

static Index root_of(Flows *flows, Index group)
{
    Group *groups = flows->groups.items;
    while (group != NO_INDEX && groups[group].parent != group)
        group = groups[group].parent = groups[groups[group].parent].parent;
    return group;
}

static void merge(Flows *flows, Index a, Index b)
{
    if (a == NO_INDEX || b == NO_INDEX)
        return;
    Group *root = &flows->groups.items[root_of(flows, a)];
    Group *other = &flows->groups.items[root_of(flows, b)];
    root->is_inspected |= other->is_inspected;
    other->parent = root->parent;
}

static void join(Flows *flows, Place a, Place b)
{
    merge(flows, a.keys, b.keys);
    merge(flows, a.rest, b.rest);
}

static Place whole(Index group)
{
    return (Place){group, group};
}

static void inspect(Flows *flows, Place place)
{
    if (place.keys != NO_INDEX)
        flows->groups.items[root_of(flows, place.keys)].is_inspected = true;
    if (place.rest != NO_INDEX)
        flows->groups.items[root_of(flows, place.rest)].is_inspected = true;
}

static Index group_new(Flows *flows, const Type *type)
{
    if (!type || !type_has_part(type, flows->is_of_kind))
        return NO_INDEX;
    VEC_PUSH(flows->arena, &flows->groups, (Group){(Index)flows->groups.count});
    return (Index)flows->groups.count - 1;
}

static Place place_new(Flows *flows, const Type *type)
{
    if (type->kind != TYPE_MAP)
        return whole(group_new(flows, type));
    const Index keys = group_new(flows, type->element);
    return (Place){keys, group_new(flows, type->mapped)};
}

static Place place_of(Flows *flows, uintptr_t owner, const Type *type, bool *is_new)
{
    const Interned known = intern_bytes(flows->arena, &flows->owners, &owner, sizeof owner);
    if (known.is_new) {
        const Place place = place_new(flows, type);
        VEC_PUSH(flows->arena, &flows->places, place);
    }
    if (is_new)
        *is_new = known.is_new;
    return flows->places.items[known.index];
}

static Place of_local(Flows *flows, const Local *local)
{
    return place_of(flows, 2 * (uintptr_t)local->number + 1, local->type, NULL);
}

static Place of_variable(Flows *flows, Index index)
{
    const Variable *variable = &flows->model->variables.items[index];
    return place_of(flows, (uintptr_t)variable, variable->type, NULL);
}

static Place of_field(Flows *flows, Index index)
{
    const Field *field = &flows->model->fields.items[index];
    return place_of(flows, (uintptr_t)field, field->type, NULL);
}

static Place follow(Flows *flows, const Expr *expr);

static Place operand(Flows *flows, const Expr *expr, size_t at)
{
    return at < expr->operands.count ? follow(flows, expr->operands.items[at]) : nowhere;
}

static void inspect_operands(Flows *flows, const Expr *expr, size_t first)
{
    for (size_t i = first; i < expr->operands.count; i++)
        inspect(flows, operand(flows, expr, i));
}

/* Unless it `is_gathered` into a set, a list shows the order of a set that it was made from. */
static void follow_fold(Flows *flows, const Expr *fold, Place result, bool is_gathered)
{
    const Place items = whole(operand(flows, fold, FOLD_SOURCE).keys);
    const Place element = operand(flows, fold, FOLD_ELEMENT);
    operand(flows, fold, FOLD_FILTER);
    join(flows, of_local(flows, fold->local), items);
    join(flows, result, element);
    const Type *source = fold->operands.items[FOLD_SOURCE]->type;
    const bool is_list = fold->fold == FOLD_LIST || fold->fold == FOLD_CHAIN;
    if (is_list && !is_gathered && source->kind != TYPE_SEQUENCE)
        inspect(flows, items);
    if (!is_list || fold->fold == FOLD_CHAIN)
        inspect(flows, element);
}

static void follow_map_operator(Flows *flows, const Expr *expr, Place result)
{
    const Place map = expr->op == OP_MAP ? result : operand(flows, expr, 0);
    for (size_t i = expr->op != OP_MAP; i < expr->operands.count; i++) {
        const bool is_key = i % 2 == (expr->op != OP_MAP);
        join(flows, operand(flows, expr, i), whole(is_key ? map.keys : map.rest));
        if (expr->op == OP_GET && !is_key)
            join(flows, result, operand(flows, expr, i));
    }
    const bool gives_values = expr->op == OP_KEY || expr->op == OP_GET || expr->op == OP_VALUES;
    join(flows, result,
         gives_values          ? whole(map.rest)
         : expr->op == OP_KEYS ? whole(map.keys)
                               : map);
    if ((expr->op == OP_KEYS || expr->op == OP_VALUES) && !type_is_set(expr->type))
        inspect(flows, whole(map.keys));
}

static void join_operands(Flows *flows, const Expr *expr, Place result, size_t first, size_t stride)
{
    for (size_t i = first; i < expr->operands.count; i += stride)
        join(flows, result, operand(flows, expr, i));
}

static void follow_operator(Flows *flows, const Expr *expr, Place result)
{
    const Expr *first = expr->operands.count > 0 ? expr->operands.items[0] : NULL;
    switch (expr->op == OP_ADD && expr->type->kind == TYPE_SEQUENCE ? OP_LIST : expr->op) {
    case OP_EQUAL:
    case OP_NOT_EQUAL:
    case OP_SUBSET:
    case OP_PROPER_SUBSET: join_operands(flows, expr, operand(flows, expr, 0), 1, 1); return;
    case OP_IN: join(flows, operand(flows, expr, 0), whole(operand(flows, expr, 1).keys)); return;
    case OP_LIST:
    case OP_SET:
    case OP_UNION:
    case OP_INTERSECTION:
    case OP_DIFFERENCE:
    case OP_SYMMETRIC_DIFFERENCE: join_operands(flows, expr, result, 0, 1); return;
    case OP_SET_OF:
        if (first && first->kind == EXPR_FOLD)
            follow_fold(flows, first, result, true);
        else
            join(flows, result, whole(operand(flows, expr, 0).keys));
        return;
    case OP_ITEM:
    case OP_SLICE:
        join(flows, result, operand(flows, expr, 0));
        inspect_operands(flows, expr, 1);
        return;
    case OP_RECORD: join_operands(flows, expr, result, 1, 2); return;
    case OP_MEMBER:
    case OP_PUT_MEMBER: join_operands(flows, expr, result, 0, 2); return;
    case OP_MAP:
    case OP_KEY:
    case OP_GET:
    case OP_KEYS:
    case OP_VALUES:
    case OP_PUT:
    case OP_DROP: follow_map_operator(flows, expr, result); return;
    case OP_LEN: operand(flows, expr, 0); break;
    default: inspect_operands(flows, expr, 0);
    }
    inspect(flows, result);
}

static Place of_constant(Flows *flows, const Expr *constant)
{
    const Index group = group_new(flows, constant->type);
    if (group != NO_INDEX)
        flows->groups.items[group].constant = constant->value;
    return whole(group);
}

static void follow_children(Flows *flows, const Expr *expr, Place result)
{
    switch (expr->kind) {
    case EXPR_OPERATOR: follow_operator(flows, expr, result); return;
    case EXPR_FOLD: follow_fold(flows, expr, result, false); return;
    case EXPR_VARIABLE: join(flows, result, of_variable(flows, expr->index)); break;
    case EXPR_FIELD: join(flows, result, of_field(flows, expr->index)); break;
    case EXPR_LET:
    case EXPR_IF: join_operands(flows, expr, result, 0, 1); return;
    default: inspect(flows, result);
    }
    for (size_t i = 0; i < expr_child_count(expr); i++)
        inspect(flows, follow(flows, expr_child(expr, i)));
}

static Place follow(Flows *flows, const Expr *expr)
{
    if (!expr)
        return nowhere;
    if (expr->kind == EXPR_CONSTANT)
        return of_constant(flows, expr);
    if (expr->kind == EXPR_LOCAL)
        return of_local(flows, expr->local);
    bool is_new;
    const Place result = place_of(flows, (uintptr_t)expr, expr->type, &is_new);
    if (is_new)
        follow_children(flows, expr, result);
    return result;
}

static void visit(ExprVisitor *self, const Expr *expr)
{
    follow((Flows *)self, expr);
}

static void inspect_all(Flows *flows, const Locals *locals)
{
    for (size_t i = 0; i < locals->count; i++)
        inspect(flows, of_local(flows, locals->items[i]));
}

/* The system may pick any of a small type, and those are not among the constants. */
static void follow_picks(Flows *flows, const Locals *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i]->sources.count == 0 && choice_is_exhaustive(names->items[i]))
            inspect(flows, of_local(flows, names->items[i]));
}

/* A condition on a chosen value alone, such as `id > 0`, only narrows its type. */
static void pass_over_own_conditions(Flows *flows, const Choices *choices, const Expr *condition,
                                     const Locals *params)
{
    for (size_t i = 0; condition && condition->kind == EXPR_AND && i < condition->operands.count;
         i++)
        pass_over_own_conditions(flows, choices, condition->operands.items[i], params);
    if (!condition || condition->kind != EXPR_OPERATOR || condition->op == OP_EQUAL ||
        condition->op == OP_NOT_EQUAL || condition->op == OP_IN || expr_reads_state(condition) ||
        expr_mentions_any(condition, params))
        return;
    size_t mentioned = 0;
    for (size_t i = 0; i < choices->names.count; i++)
        mentioned += expr_mentions(condition, choices->names.items[i]);
    if (mentioned == 1)
        place_of(flows, (uintptr_t)condition, condition->type, NULL);
}

static void pass_over_all_own_conditions(Flows *flows, const Operation *operation)
{
    for (size_t i = 0; i < operation->cases.count; i++) {
        const Choices *choices = &operation->cases.items[i].choices;
        pass_over_own_conditions(flows, choices, choices->where, &operation->params);
    }
    for (size_t i = 0; i < operation->transitions.count; i++) {
        const Choices *choices =
            &flows->model->transitions.items[operation->transitions.items[i]].choices;
        pass_over_own_conditions(flows, choices, choices->where, &operation->params);
    }
}

static void follow_assignments(Flows *flows, const Assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++) {
        const Assignment *assignment = &assignments->items[i];
        join(flows, of_variable(flows, assignment->variable), follow(flows, assignment->value));
        inspect_all(flows, &assignment->every);
        for (size_t k = 0; k < assignment->indices.count; k++)
            inspect(flows, follow(flows, assignment->indices.items[k]));
    }
}

static void follow_rule(Flows *flows, const Rule *rule)
{
    for (size_t i = 0; i < rule->sets.count; i++)
        join(flows, of_field(flows, rule->sets.items[i].field),
             follow(flows, rule->sets.items[i].value));
    for (size_t i = 0; i < rule->each.count; i++)
        follow_rule(flows, &rule->each.items[i]);
}

static void follow_block(Flows *flows, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        follow_assignments(flows, &block->items[i].assignments);
        follow(flows, block->items[i].condition);
        follow_block(flows, &block->items[i].then);
        follow_block(flows, &block->items[i].otherwise);
    }
}

static void follow_operation(Flows *flows, const Operation *operation)
{
    pass_over_all_own_conditions(flows, operation);
    walk_operation(&flows->visitor, flows->model, operation);
    if (operation->by != BY_TEST)
        follow_picks(flows, &operation->params);
    for (size_t i = 0; i < operation->params.count; i++) { /* an argument is replaced as a whole */
        const Place param = of_local(flows, operation->params.items[i]);
        merge(flows, param.keys, param.rest);
    }
    for (size_t i = 0; i < operation->cases.count; i++) {
        follow_picks(flows, &operation->cases.items[i].choices.names);
        follow_assignments(flows, &operation->cases.items[i].ensures);
        follow_rule(flows, &operation->cases.items[i].rule);
    }
}

static void follow_machine(Flows *flows)
{
    const Model *model = flows->model;
    for (size_t i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        follow(flows, transition->when);
        follow(flows, transition->choices.where);
        follow_picks(flows, &transition->choices.names);
        follow_block(flows, &transition->effect);
    }
    for (size_t i = 0; i < model->states.count; i++) {
        follow_block(flows, &model->states.items[i].start);
        follow_block(flows, &model->states.items[i].entry);
        follow_block(flows, &model->states.items[i].exit);
    }
}

Flows *flows_of(Arena *arena, const Model *model, TypeKind kind)
{
    Flows *flows = ARENA_NEW(arena, Flows);
    *flows = (Flows){{visit}, arena, model, kind == TYPE_STRING ? type_is_text : type_is_integer};
    for (Index i = 0; i < model->variables.count; i++) {
        join(flows, of_variable(flows, i), follow(flows, model->variables.items[i].initial));
        inspect_all(flows, &model->variables.items[i].params);
    }
    if (model->now != NO_INDEX)
        inspect(flows, of_variable(flows, model->now));
    follow_rule(flows, &model->objects);
    for (size_t i = 0; i < model->operations.count; i++)
        follow_operation(flows, &model->operations.items[i]);
    follow_machine(flows);
    return flows;
}

static Index group_of(Flows *flows, const Local *local)
{
    const Place place = of_local(flows, local);
    return root_of(flows, place.keys == NO_INDEX ? place.rest : place.keys);
}

bool flows_is_opaque(Flows *flows, const Local *local)
{
    const Index group = group_of(flows, local);
    return group != NO_INDEX && !flows->groups.items[group].is_inspected;
}

bool flows_are_joined(Flows *flows, const Local *a, const Local *b)
{
    return group_of(flows, a) != NO_INDEX && group_of(flows, a) == group_of(flows, b);
}

static FlowParts parts_joined(Flows *flows, const Local *local, Place place)
{
    const Index group = group_of(flows, local);
    return (FlowParts){group != NO_INDEX && root_of(flows, place.keys) == group,
                       group != NO_INDEX && root_of(flows, place.rest) == group};
}

FlowParts flows_into_variable(Flows *flows, const Local *local, Index variable)
{
    return parts_joined(flows, local, of_variable(flows, variable));
}

FlowParts flows_into_field(Flows *flows, const Local *local, Index field)
{
    return parts_joined(flows, local, of_field(flows, field));
}

Values flows_constants(Flows *flows, Arena *arena, const Local *local)
{
    const Index group = group_of(flows, local);
    Values constants = {0};
    for (Index i = 0; i < flows->groups.count; i++)
        if (flows->groups.items[i].constant.kind != VALUE_NULL && root_of(flows, i) == group)
            VEC_PUSH(arena, &constants, flows->groups.items[i].constant);
    return constants;
}
